import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Library } from "../media/Media.ts";
import type { Bench } from "./Bench.ts";
import { run, timed, until } from "./timing.ts";

/** The time of MiniDLNA's first scan. Fails unless it has found the length of every work. */
export async function scanWithMinidlna(bench: Bench, libraries: Library[]): Promise<number> {
  const data = bench.newFolder();
  const [settings, log] = [join(data, "minidlna.conf"), join(data, "minidlna.log")];
  const lines = [`db_dir=${data}`, `log_dir=${data}`, "inotify=no", "network_interface=lo"];
  // Without a kind it would also list each cover as a photograph.
  const folders = libraries.map(
    (it) => `media_dir=${it.kind === "music" ? "A" : "V"},${it.folder}`,
  );
  writeFileSync(settings, [...lines, "album_art_names=folder.jpg", ...folders, ""].join("\n"));
  writeFileSync(log, "");

  // It announces itself by multicast, so it runs where there is only loopback.
  const script = 'ip link set lo up && exec /usr/sbin/minidlnad -S -f "$0" -P "$0.pid"';
  const peer = bench.start("unshare", ["--map-root-user", "--net", "sh", "-c", script, settings]);
  const took = await timed(() =>
    until(() => {
      assert.equal(peer.exitCode, null, "MiniDLNA did not start.");
      return readFileSync(log, "utf8").includes("Finished parsing playlists");
    }, 10),
  );
  peer.kill("SIGKILL");

  const count = "SELECT COUNT(*) FROM DETAILS WHERE DURATION IS NOT NULL";
  const { stdout } = await run("sqlite3", ["-cmd", ".timeout 9000", join(data, "files.db"), count]);
  assert.equal(
    Number(stdout),
    libraries.map((it) => it.works).reduce((sum, works) => sum + works),
  );
  return took;
}
