import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { admin } from "./support/Server";
import { signIn } from "./support/steps";

test("only the right password opens the page that was asked for", async ({ page, site }) => {
  await page.goto(new URL("/account", site).href);
  await signIn(page, { ...admin, password: "not the password" });
  await expect(page.getByRole("alert")).toContainText("password");
  await expect(page).toHaveURL(/\/sign-in$/);

  await signIn(page, admin);
  await expect(page).toHaveURL(/\/account$/);

  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});
