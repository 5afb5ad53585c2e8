import { ExternalLink, Globe } from "lucide-react";
import type { AboutQuery } from "../api/generated";
import { joinKnown } from "../format";
import { Row } from "../ui/Row";

/** The credit that the providers in use ask for. */
export function Attributions({ attributions }: Pick<AboutQuery, "attributions">) {
  return (
    <ul className="rows">
      {attributions.map(({ name, url, notice, license }) => (
        <Row
          key={name}
          icon={Globe}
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
  );
}
