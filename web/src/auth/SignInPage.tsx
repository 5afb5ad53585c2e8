import { SignInDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { startSession } from "../api/session";
import { Form } from "../ui/Form";
import { PasswordField, UserNameField } from "../ui/fields";
import { OutsideSignInButton } from "./OutsideSignIn";
import { WelcomeCard } from "./WelcomeCard";

export function SignInPage({ provider }: { provider: string | null }) {
  const signIn = useApiMutation(SignInDocument, (result) => startSession(result.signIn.token));
  return (
    <WelcomeCard title="Sign in">
      <Form
        status={signIn}
        submitLabel="Sign in"
        onSubmit={(field) => signIn.mutate({ name: field("name"), password: field("password") })}
      >
        <UserNameField autoFocus />
        <PasswordField />
      </Form>
      {provider && <OutsideSignInButton provider={provider} />}
    </WelcomeCard>
  );
}
