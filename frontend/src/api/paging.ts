import type { InfiniteData } from "@tanstack/react-query";

export const offsetPaging = {
  initialPageParam: 0,
  getNextPageParam: ({ next }: { next?: string | null }) =>
    next ? Number(new URL(next).searchParams.get("offset")) : null,
};

/** Each once: a row that is added between two fetches pushes another into the next page. */
export function resultsOf<Row extends { id: string | number }>(data?: InfiniteData<{ results: Row[] }>) {
  return data && [...new Map(data.pages.flatMap((page) => page.results).map((row) => [row.id, row])).values()];
}
