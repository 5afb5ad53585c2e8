import { execFileSync } from "node:child_process";
import { expect, type Page } from "@playwright/test";
import { askApi } from "./checks";

/** A JPEG of 200 by 300 pixels. */
export function picture(): Uint8Array {
  const options = "-v error -f lavfi -i testsrc=s=200x300 -frames:v 1 -f mjpeg -";
  return execFileSync("ffmpeg", options.split(" "));
}

interface ScannedBook {
  id: string;
  title: string;
  epubFiles: { id: string }[];
}

/** Waits for the scan to bring so many files, and for the book with this title. */
export async function findBook(page: Page, title: string, fileCount: number): Promise<string> {
  await expect(page.getByRole("navigation").first()).toBeVisible();
  const query = "{ books { content { id title epubFiles { id } } } }";
  let id = "";
  await expect(async () => {
    const { books } = await askApi<{ books: { content: ScannedBook[] } }>(page, query);
    expect(books.content.flatMap((book) => book.epubFiles)).toHaveLength(fileCount);
    id = books.content.find((book) => book.title.includes(title))?.id ?? "";
    expect(id, JSON.stringify(books)).not.toBe("");
  }).toPass({ timeout: 20_000, intervals: [200] });
  return id;
}

export async function savedLocation(page: Page, bookId: string): Promise<string | undefined> {
  const { bookById } = await askApi<{ bookById: { watchStatus: { readingLocation: string }[] } }>(
    page,
    `{ bookById(id: "${bookId}") { watchStatus { readingLocation } } }`,
  );
  return bookById.watchStatus[0]?.readingLocation;
}

/** Saves a place as another app would, and opens the book. */
export async function openAtPlace(page: Page, bookId: string, location: string, progress: number) {
  const place = `bookId: "${bookId}", location: "${location}", progress: ${progress}`;
  await askApi(page, `mutation { updateReadingProgress(${place}) { id } }`);
  await page.goto(new URL(`/read/${bookId}`, page.url()).href);
}
