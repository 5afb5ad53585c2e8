import type { Page } from "@playwright/test";
import { askApi } from "./checks";

/** Goes to a page under Manage server, from anywhere. */
export async function manage(page: Page, tab: string) {
  const tabs = page.getByRole("navigation", { name: "Server" });
  if (!page.url().includes("/admin/")) {
    await page.getByRole("link", { name: "Manage server" }).click();
  }
  await tabs.getByRole("link", { name: tab }).click();
}

/** How many events the actors of this name have handled. */
export async function handledBy(page: Page, name: string): Promise<number> {
  const { actors: nodes } = await askApi<{
    actors: { supervisors: { actors: { name: string; processed: number }[] }[] }[];
  }>(page, "{ actors { supervisors { actors { name processed } } } }");
  return nodes
    .flatMap(({ supervisors }) => supervisors.flatMap(({ actors }) => actors))
    .filter((actor) => actor.name === name)
    .reduce((total, { processed }) => total + processed, 0);
}
