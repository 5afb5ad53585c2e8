import { Server } from "lucide-react";
import { AboutDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { Row } from "../ui/Row";
import { Section } from "../ui/Section";
import { Loaded } from "../ui/states";
import { Attributions } from "./Attributions";

export function About() {
  return (
    <Loaded query={useApiQuery(AboutDocument, {})}>
      {({ getServerInfo: server, attributions }) => (
        <>
          <Section className="card" title="Server" description={server?.name}>
            <ul className="rows">
              {server?.nodes.map(({ id, name, version }) => (
                <Row key={id} icon={Server} title={name} detail={`Version ${version}`} />
              ))}
            </ul>
          </Section>
          <Section
            className="card"
            title="Sources"
            description="Where descriptions and artwork come from."
          >
            <Attributions attributions={attributions} />
          </Section>
        </>
      )}
    </Loaded>
  );
}
