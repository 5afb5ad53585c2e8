import { Eye, EyeOff } from "lucide-react";
import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { IconButton } from "./IconButton";

const MIN_PASSWORD_LENGTH = 8;

interface FieldProps extends ComponentProps<"input"> {
  label: string;
  hint?: string;
  /** A button at the end of the input. */
  accessory?: ReactNode;
}

export function Field({ label, hint, accessory, ...input }: FieldProps) {
  const id = useId();
  const hintId = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="field-input">
        <input id={id} required aria-describedby={hint && hintId} {...input} />
        {accessory}
      </div>
      {hint && <small id={hintId}>{hint}</small>}
    </div>
  );
}

export function UserNameField(props: Partial<FieldProps>) {
  return (
    <Field
      label="Name"
      name="name"
      autoComplete="username"
      autoCapitalize="none"
      spellCheck={false}
      {...props}
    />
  );
}

export function PasswordField(props: Partial<FieldProps>) {
  const [revealed, setRevealed] = useState(false);
  return (
    <Field
      label="Password"
      name="password"
      type={revealed ? "text" : "password"}
      autoComplete="current-password"
      accessory={
        <IconButton
          icon={revealed ? EyeOff : Eye}
          label={revealed ? "Hide what is typed" : "Show what is typed"}
          onClick={() => setRevealed(!revealed)}
        />
      }
      {...props}
    />
  );
}

export function NewPasswordField(props: Partial<FieldProps>) {
  return (
    <PasswordField
      autoComplete="new-password"
      minLength={MIN_PASSWORD_LENGTH}
      hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}
      {...props}
    />
  );
}

/** A checkbox, or with `type="radio"` one of a group. */
export function Choice({ label, ...input }: { label: string } & ComponentProps<"input">) {
  return (
    <label className="choice">
      <input type="checkbox" {...input} />
      <span>{label}</span>
    </label>
  );
}
