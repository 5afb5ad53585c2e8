import { CircleAlert, Compass, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { paths } from "../paths";

export function Loading({ label = "Loading" }: { label?: string }) {
  return (
    <div className="state" role="status" aria-label={label}>
      <span className="spinner" />
    </div>
  );
}

interface NoticeProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
  role?: "alert";
}

/** Stands where content would be, and says why there is none. */
export function Notice({ icon: Icon, title, children, action, role }: NoticeProps) {
  return (
    <div className="state" role={role}>
      <Icon className="state-icon" />
      <h2>{title}</h2>
      {children && <p className="muted">{children}</p>}
      {action}
    </div>
  );
}

interface FailureProps {
  title?: string;
  message: string;
  onRetry: () => void;
}

export function Failure({ title = "This could not be loaded", message, onRetry }: FailureProps) {
  const retry = (
    <button type="button" className="button" onClick={() => onRetry()}>
      Try again
    </button>
  );
  return (
    <Notice icon={CircleAlert} title={title} action={retry} role="alert">
      {message}
    </Notice>
  );
}

export function NotFound({ what }: { what: string }) {
  const goHome = (
    <Link className="button" href={paths.home}>
      Go home
    </Link>
  );
  return (
    <Notice icon={Compass} title={`There is no such ${what}`} action={goHome}>
      The address may be mistyped, or it is not shared with you.
    </Notice>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => void };
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, or its loading or error state. Data outlives a failed refresh. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <Failure message={query.error.message} onRetry={query.refetch} />;
  return <Loading />;
}

export function InlineError({ error }: { error: Error | null }) {
  if (!error) return null;
  return (
    <p className="inline-error" role="alert">
      <CircleAlert />
      {error.message}
    </p>
  );
}
