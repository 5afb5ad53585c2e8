import { type InfiniteData, useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import { READ, refreshReads } from "./queryClient";
import { failedWith, type Operation, request } from "./request";

export function useApiQuery<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  options?: { refetchInterval?: number; gcTime?: number },
) {
  return useQuery({
    ...options,
    queryKey: [READ, operation.toString(), variables],
    queryFn: () => request(operation, variables),
  });
}

export interface Paged<Item> {
  page: { content: Item[]; number: number; totalPages: number; totalElements: number } | null;
}

function joinPages<Item extends { id: string }>({ pages }: InfiniteData<Paged<Item>>) {
  // Items added between two requests push earlier ones onto the next page as well.
  const items = pages.flatMap(({ page }) => page?.content ?? []);
  return {
    items: [...new Map(items.map((item) => [item.id, item])).values()],
    total: pages[0]?.page?.totalElements ?? 0,
  };
}

/** Reads a list page by page. The operation takes `$page` and calls its result `page`. */
export function usePagedQuery<Item extends { id: string }, Variables>(
  operation: Operation<Paged<Item>, Variables & { page: number }>,
  variables: Variables,
) {
  return useInfiniteQuery({
    queryKey: [READ, operation.toString(), variables, "pages"],
    queryFn: ({ pageParam }) => request(operation, { ...variables, page: pageParam }),
    initialPageParam: 0,
    getNextPageParam: ({ page }) =>
      page && page.number + 1 < page.totalPages ? page.number + 1 : undefined,
    select: joinPages<Item>,
  });
}

/** A change on the server. It stays pending until the screen shows its effect. */
export function useApiMutation<Result, Variables>(
  operation: Operation<Result, Variables>,
  onSuccess?: (result: Result) => void,
) {
  return useMutation({
    mutationFn: (variables: Variables) => request(operation, variables),
    onSuccess: (result) => {
      onSuccess?.(result);
      return refreshReads();
    },
    onError: (error) => {
      // Either a wrong password or an ended session; a read tells which, and signs out if needed.
      if (failedWith(error, "UNAUTHORIZED")) void refreshReads();
    },
  });
}
