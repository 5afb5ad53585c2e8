import { expect } from "@playwright/test";
import { holderOf } from "./support/app";
import { askApi, checkScreen } from "./support/checks";
import { test } from "./support/fixtures";
import { admin } from "./support/Server";
import { signIn } from "./support/steps";

const MARKUP = "<img src=x onerror=alert(1)>";

test("a user signs in, changes each setting and signs out", async ({ page, server }) => {
  server.addAdmin();
  const site = new URL(await server.start()).origin;
  const openTab = (name: string) =>
    page.getByRole("navigation", { name: "Settings" }).getByRole("link", { name }).click();
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();

  await test.step("only the right password opens the page that was asked for", async () => {
    await page.goto(`${site}/account`);
    await signIn(page, { ...admin, password: "not the password" });
    await expect(page.getByRole("alert")).toContainText("password");
    await expect(page).toHaveURL(/\/sign-in$/);
    await checkScreen(page, "sign-in");
    await signIn(page, admin);
    await expect(page).toHaveURL(/\/account$/);
  });

  await test.step("languages keep their order, and playback its choices", async () => {
    const audio = page.getByRole("group", { name: "Audio" });
    await audio.getByRole("combobox").selectOption({ label: "Japanese" });
    for (const name of ["Add", "Remove English", "Move Japanese up"]) {
      await audio.getByRole("button", { name }).click();
    }
    await page.getByLabel("Direct play").uncheck();
    await expect(page.getByLabel("Transcoding")).toBeDisabled();
    await page.getByLabel("Skip intros").check();
    await page.getByLabel("Highest quality").selectOption("720p");
    await expect
      .poll(() =>
        askApi(
          page,
          "{ userSettings { preferredAudioLanguages directPlay autoSkipIntro maxVideoHeight } }",
        ),
      )
      .toEqual({
        userSettings: {
          preferredAudioLanguages: ["ja", "nl"],
          directPlay: false,
          autoSkipIntro: true,
          maxVideoHeight: 720,
        },
      });
    await checkScreen(page, "account-playback");
  });

  await test.step("sharing is limited to chosen people", async () => {
    await askApi(
      page,
      `mutation { createUser(name: "ben", password: "${admin.password}", isAdmin: false) { id } }`,
    );
    await openTab("Sharing");
    await page.getByRole("group", { name: "Who sees" }).getByLabel("People I choose").check();
    await page.getByLabel("ben").check();
    await expect
      .poll(() =>
        askApi(page, "{ playbackSharingSettings { nowPlayingScope nowPlayingAllowedUserIds } }"),
      )
      .toEqual({
        playbackSharingSettings: {
          nowPlayingScope: "ALLOWLIST",
          nowPlayingAllowedUserIds: [expect.any(String)],
        },
      });
    await checkScreen(page, "account-sharing");
  });

  await test.step("a device is removed and another renamed", async () => {
    const id = "00000000-0000-4000-8000-000000000001";
    await askApi(
      page,
      `mutation { registerDevice(deviceId: "${id}", name: "Den", platform: ANDROID_TV) { name } }`,
    );
    await openTab("Devices");
    await press("Rename Chrome on Linux");
    await page.getByRole("textbox", { name: "Name" }).fill(MARKUP);
    await press("Rename");
    await expect(page.getByRole("dialog")).toBeHidden();
    await checkScreen(page, "account-devices");
    await press("Remove Den");
    await press("Remove");
    await expect(page.getByRole("main").getByRole("listitem")).toHaveText([
      `${MARKUP}This browser`,
    ]);
  });

  await test.step("a token works until it is revoked", async () => {
    await openTab("Tokens");
    await press("New token");
    await page.getByLabel("Label").fill("Script");
    await press("Create token");
    const token = await page.getByLabel("Your token").inputValue();
    expect(await holderOf(site, token)).toMatchObject({ name: admin.name });
    await press("Close");
    await checkScreen(page, "account-tokens");
    await press("Revoke Script");
    await press("Revoke");
    await expect(page.getByText("You have no tokens.")).toBeVisible();
    expect(await holderOf(site, token)).toBeNull();
  });

  await test.step("About gives the version", async () => {
    await openTab("About");
    await expect(page.getByText(/^Version \d/)).toBeVisible();
    await checkScreen(page, "account-about");
  });

  await test.step("a chosen theme outlasts a reload", async () => {
    await page.emulateMedia({ colorScheme: "light" });
    await openTab("Appearance");
    await checkScreen(page, "account-appearance");
    await page.getByLabel("Dark").check();
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
    await page.reload();
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
    await page.getByLabel("Like the system").check();
    await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
  });

  await test.step("a new password opens the account after signing out", async () => {
    const password = "a different password";
    await openTab("Password");
    await page.getByLabel("Current password").fill(admin.password);
    await page.getByLabel("New password").fill(password);
    await press("Change password");
    await expect(page.getByText("Your password has been changed.")).toBeVisible();
    await checkScreen(page, "account-password");
    await press("Sign out");
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
    await signIn(page, { ...admin, password });
    await expect(page.getByRole("link", { name: "Account" })).toBeVisible();
  });
});
