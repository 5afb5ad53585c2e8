import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { Link, useLocation } from "wouter";
import { startSession } from "../api/session";
import { paths } from "../paths";
import { InlineError } from "../ui/states";
import { leaveForProvider, returnFromProvider } from "./outsideAttempt";
import { WelcomeCard } from "./WelcomeCard";

export function OutsideSignInButton({ provider }: { provider: string }) {
  const { mutate, isPending, error } = useMutation({ mutationFn: leaveForProvider });
  return (
    <>
      <button type="button" className="button" aria-busy={isPending} onClick={() => mutate()}>
        Sign in with {provider}
      </button>
      <InlineError error={error} />
    </>
  );
}

export function OutsideReturnPage() {
  const [, navigate] = useLocation();
  const { mutate, error } = useMutation({
    mutationFn: returnFromProvider,
    onSuccess: ({ token, returnTo }) => {
      navigate(paths.signIn, { replace: true, state: { returnTo } });
      startSession(token);
    },
  });
  useEffect(() => mutate(), [mutate]);
  return (
    <WelcomeCard title={error ? "Cannot sign in" : "Signing in"}>
      <InlineError error={error} />
      {error && (
        <Link className="button primary" href={paths.signIn} replace>
          Try again
        </Link>
      )}
    </WelcomeCard>
  );
}
