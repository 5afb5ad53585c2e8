import { useMutation } from "@tanstack/react-query";
import { Podcast, SearchX } from "lucide-react";
import { useState } from "react";
import { PodcastDirectoryDocument, SubscribePodcastDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { request } from "../api/request";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { Row } from "../ui/Row";
import { Section } from "../ui/Section";
import { InlineError, Notice } from "../ui/states";

const isAddress = (text: string) => /^\s*https?:\/\//i.test(text);

export function AddPodcast() {
  const [text, setText] = useState("");
  const subscribe = useApiMutation(SubscribePodcastDocument, () => setText(""));
  // Not a read, which every change in a library would repeat at Apple's expense.
  const search = useMutation({
    mutationFn: (term: string) => request(PodcastDirectoryDocument, { term }),
  });
  const results = search.data?.searchPodcastDirectory;
  return (
    <Section title="Add a podcast" className="card">
      <Form
        status={isAddress(text) ? subscribe : search}
        submitLabel={isAddress(text) ? "Subscribe" : "Search"}
        onSubmit={() =>
          isAddress(text) ? subscribe.mutate({ feedUrl: text.trim() }) : search.mutate(text)
        }
      >
        <Field
          label="Name or feed address"
          hint="A name is looked up in Apple’s directory. An address starts with https://."
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Form>
      {results?.length === 0 && <Notice icon={SearchX} title="The directory has no such podcast" />}
      {results && results.length > 0 && (
        <ul className="rows" aria-label="Found in the directory">
          {results.map(({ feedUrl, name, author }) => (
            <Row key={feedUrl} icon={Podcast} title={name ?? feedUrl} detail={author ?? undefined}>
              <SubscribeButton feedUrl={feedUrl} />
            </Row>
          ))}
        </ul>
      )}
    </Section>
  );
}

function SubscribeButton({ feedUrl }: { feedUrl: string }) {
  const subscribe = useApiMutation(SubscribePodcastDocument);
  if (subscribe.isSuccess)
    return (
      <span className="badge" role="status">
        Subscribed
      </span>
    );
  return (
    <>
      <InlineError error={subscribe.error} />
      <button
        type="button"
        className="button"
        aria-busy={subscribe.isPending}
        onClick={() => subscribe.mutate({ feedUrl })}
      >
        Subscribe
      </button>
    </>
  );
}
