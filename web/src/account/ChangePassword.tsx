import { ChangePasswordDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { startSession } from "../api/session";
import { Form } from "../ui/Form";
import { NewPasswordField, PasswordField } from "../ui/fields";
import { Section } from "../ui/Section";

export function ChangePassword() {
  const change = useApiMutation(ChangePasswordDocument, ({ changePassword }) =>
    startSession(changePassword.token),
  );
  return (
    <Section
      className="card"
      title="Password"
      description="Changing it signs out your other devices and revokes your API tokens."
    >
      <Form
        status={change}
        submitLabel="Change password"
        onSubmit={(field, form) =>
          change.mutate(
            { currentPassword: field("current"), newPassword: field("new") },
            { onSuccess: () => form.reset() },
          )
        }
      >
        <div className="field-pair">
          <PasswordField label="Current password" name="current" />
          <NewPasswordField label="New password" name="new" />
        </div>
        {change.isSuccess && <p role="status">Your password has been changed.</p>}
      </Form>
    </Section>
  );
}
