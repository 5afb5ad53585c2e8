import { useLocationProperty } from "wouter/use-browser-location";
import { CompleteSetupDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { startSession } from "../api/session";
import { Form } from "../ui/Form";
import { Field, NewPasswordField, UserNameField } from "../ui/fields";
import { WelcomeCard } from "./WelcomeCard";

// The link carries the code in its fragment, which stays out of access logs.
const codeInAddress = () => new URLSearchParams(location.hash.slice(1)).get("code") ?? "";

export function SetupAdminPage() {
  const linkedCode = useLocationProperty(codeInAddress);
  const setup = useApiMutation(CompleteSetupDocument, ({ completeSetup }) =>
    startSession(completeSetup.token),
  );

  return (
    <WelcomeCard
      step="Step 1 of 2"
      title="Create the admin account"
      intro="It manages this server’s libraries and users."
    >
      <Form
        status={setup}
        submitLabel="Create account"
        onSubmit={(field) =>
          setup.mutate({
            code: field("code").trim(),
            name: field("name"),
            password: field("password"),
          })
        }
      >
        <Field
          key={linkedCode}
          label="Set-up code"
          name="code"
          hint="The server prints it when it starts."
          defaultValue={linkedCode}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          autoFocus={!linkedCode}
        />
        <UserNameField autoFocus={Boolean(linkedCode)} />
        <NewPasswordField />
      </Form>
    </WelcomeCard>
  );
}
