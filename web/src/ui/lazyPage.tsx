import { useQuery } from "@tanstack/react-query";
import type { ComponentType } from "react";
import { ApiError, UNREACHABLE_MESSAGE } from "../api/request";
import { Failure, Loading } from "./states";

let pages = 0;

/** A page whose code is fetched when it is first shown, with the usual loading and error states. */
export function lazyPage<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const queryKey = ["code", pages++];
  const queryFn = () =>
    load().then(
      (Page) => ({ Page }),
      () => Promise.reject(new ApiError(UNREACHABLE_MESSAGE, "UNREACHABLE")),
    );
  // biome-ignore lint/correctness/noComponentHookFactories: like React.lazy, it is called once for each module
  return function LazyPage(props: Props) {
    const { data, error } = useQuery({ queryKey, queryFn, staleTime: "static", gcTime: Infinity });
    if (data) return <data.Page {...props} />;
    // Browsers remember a failed import, and an upgrade renames the files: only a reload helps.
    return error ? (
      <Failure message={error.message} onRetry={() => location.reload()} />
    ) : (
      <Loading />
    );
  };
}
