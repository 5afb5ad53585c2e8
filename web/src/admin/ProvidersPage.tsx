import { KeyRound } from "lucide-react";
import { Attributions } from "../account/Attributions";
import { ProvidersDocument, type ProvidersQuery, SetTmdbKeyDocument } from "../api/generated";
import { useApiMutation, useApiQuery } from "../api/hooks";
import { Form } from "../ui/Form";
import { PasswordField } from "../ui/fields";
import { Section } from "../ui/Section";
import { InlineError, Loaded } from "../ui/states";

export function ProvidersPage() {
  return (
    <Loaded query={useApiQuery(ProvidersDocument, {})}>
      {({ providerKeys, attributions }) => (
        <>
          <Section title="Provider keys" description="Only TMDB needs one.">
            <TmdbKey {...providerKeys} />
          </Section>
          <Section
            title="Providers in use"
            description="The titles and years of items are sent to them, unless the server is offline."
          >
            <Attributions attributions={attributions} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

function TmdbKey({ hasTmdbKey, isFromSettings }: ProvidersQuery["providerKeys"]) {
  const save = useApiMutation(SetTmdbKeyDocument);
  const remove = useApiMutation(SetTmdbKeyDocument);
  return (
    <article className="card stack" aria-label="TMDB">
      <header className="heading-row">
        <h3 className="with-icon">
          <KeyRound />
          TMDB
        </h3>
        <div className="actions">
          <span role="status" className={hasTmdbKey ? "badge good" : "badge"}>
            {hasTmdbKey ? "Key is set" : "No key"}
          </span>
          {hasTmdbKey && !isFromSettings && (
            <button
              type="button"
              className="button"
              aria-busy={remove.isPending}
              onClick={() => remove.mutate({ key: null })}
            >
              Remove key
            </button>
          )}
        </div>
      </header>
      <InlineError error={remove.error} />
      <p className="muted">
        With a key, films and shows get their text, cast and artwork from TMDB. Without one, shows
        use TVmaze, and films use Wikidata and Wikipedia.
      </p>
      {isFromSettings ? (
        <p>This key comes from the server’s settings, and can only be changed there.</p>
      ) : (
        <Form
          status={save}
          submitLabel={hasTmdbKey ? "Replace key" : "Save key"}
          onSubmit={(field, form) =>
            save.mutate({ key: field("key").trim() }, { onSuccess: () => form.reset() })
          }
        >
          <PasswordField
            label="API key or read access token"
            name="key"
            autoComplete="off"
            hint="From your account’s settings at themoviedb.org. It is never shown again."
          />
        </Form>
      )}
    </article>
  );
}
