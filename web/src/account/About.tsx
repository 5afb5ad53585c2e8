import { Database, ExternalLink, Server } from "lucide-react";
import { AboutDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { joinKnown } from "../format";
import { Row } from "../ui/Row";
import { Section } from "../ui/Section";
import { Loaded } from "../ui/states";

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
            <ul className="rows">
              {attributions.length === 0 && (
                <li className="row muted">Only your own files so far.</li>
              )}
              {attributions.map(({ name, url, notice, license }) => (
                <Row
                  key={name}
                  icon={Database}
                  title={name}
                  detail={joinKnown([notice, license && `Licence: ${license}.`], " ")}
                >
                  {url && (
                    <a
                      className="icon-button"
                      href={url}
                      target="_blank"
                      rel="noreferrer"
                      aria-label={`Visit ${name}`}
                    >
                      <ExternalLink />
                    </a>
                  )}
                </Row>
              ))}
            </ul>
          </Section>
        </>
      )}
    </Loaded>
  );
}
