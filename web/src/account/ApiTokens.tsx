import { KeyRound, Plus } from "lucide-react";
import {
  ApiTokensDocument,
  CreateApiTokenDocument,
  RevokeApiTokenDocument,
} from "../api/generated";
import { useApiMutation, useApiQuery } from "../api/hooks";
import { formatDate } from "../format";
import { DialogButton } from "../ui/DialogButton";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { RemoveButton } from "../ui/RemoveButton";
import { Row } from "../ui/Row";
import { Section } from "../ui/Section";
import { Loaded } from "../ui/states";

export function ApiTokens() {
  const tokens = useApiQuery(ApiTokensDocument, {});
  return (
    <Section
      className="card"
      title="API tokens"
      description="A token lets a script or an app act as you."
      actions={
        <DialogButton icon={Plus} label="New token">
          {() => <NewToken />}
        </DialogButton>
      }
    >
      <Loaded query={tokens}>
        {({ apiTokens }) => (
          <ul className="rows">
            {apiTokens.length === 0 && <li className="row muted">You have no tokens.</li>}
            {apiTokens.map(({ id, label, createdAt }) => (
              <Row key={id} icon={KeyRound} title={label} detail={`Made ${formatDate(createdAt)}`}>
                <RemoveButton
                  operation={RevokeApiTokenDocument}
                  id={id}
                  verb="Revoke"
                  name={label}
                  consequence="Whatever uses this token loses access at once."
                />
              </Row>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

function NewToken() {
  const create = useApiMutation(CreateApiTokenDocument);
  if (create.data) {
    return (
      <Field
        label="Your token"
        hint="Copy it now: it is not shown again. Send it as “Authorization: Bearer …”."
        value={create.data.createApiToken.token}
        readOnly
        autoFocus
        onFocus={(event) => event.target.select()}
      />
    );
  }
  return (
    <Form
      status={create}
      submitLabel="Create token"
      onSubmit={(field) => create.mutate({ label: field("label") })}
    >
      <Field label="Label" name="label" hint="What will use it." autoComplete="off" />
    </Form>
  );
}
