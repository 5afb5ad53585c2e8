import type { TypedDocumentString } from "./generated";
import { sessionToken } from "./session";

export type Operation<Result, Variables> = TypedDocumentString<Result, Variables>;

/** The server's classifications, and `UNREACHABLE` for when it gave no answer. */
type Classification =
  "BAD_REQUEST" | "NOT_FOUND" | "UNAUTHORIZED" | "FORBIDDEN" | "INTERNAL_ERROR" | "UNREACHABLE";

export const UNREACHABLE_MESSAGE = "The server cannot be reached. Check that it is running.";

/** A failed operation. Its message is fit to show. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly classification: Classification,
  ) {
    super(message);
  }
}

export function failedWith(error: unknown, classification: Classification): boolean {
  return error instanceof ApiError && error.classification === classification;
}

interface Reply<Result> {
  data?: Result;
  errors?: { message: string; extensions?: { classification?: Classification } }[];
}

export async function request<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  options: Pick<RequestInit, "keepalive"> = {},
): Promise<Result> {
  const token = sessionToken();
  const response = await fetch("/api/graphql", {
    ...options,
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify({ query: operation.toString(), variables }),
  }).catch(() => {
    throw new ApiError(UNREACHABLE_MESSAGE, "UNREACHABLE");
  });

  // A proxy in front of the server may answer with something other than JSON.
  const reply: Reply<Result> = await response.json().catch(() => ({}));
  const [error] = reply.errors ?? [];
  if (error) throw new ApiError(error.message, error.extensions?.classification ?? "BAD_REQUEST");
  if (reply.data) return reply.data;
  if (response.status === 401) throw new ApiError("Sign in to continue.", "UNAUTHORIZED");
  throw new ApiError(`The server answered with status ${response.status}.`, "UNREACHABLE");
}
