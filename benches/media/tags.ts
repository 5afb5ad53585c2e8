export interface Tags {
  title: string;
  artist: string;
  albumArtist: string;
  album: string;
  track: number;
  year: number;
  genre: string;
}

function sized(content: Buffer, bytes: 3 | 4, order: "BE" | "LE" = "BE"): Buffer {
  const size = Buffer.alloc(bytes);
  size[`writeUInt${order}`](content.length, 0, bytes);
  return Buffer.concat([size, content]);
}

/** Puts an ID3v2.3 tag before an MP3 that has none. */
export function taggedMp3(sound: Buffer, tags: Tags, cover?: Buffer): Buffer {
  const { title, artist, albumArtist, album, track, year, genre } = tags;
  const texts = { TIT2: title, TPE1: artist, TPE2: albumArtist, TALB: album, TCON: genre };
  const contents = Object.entries({ ...texts, TRCK: track, TYER: year }).map(
    ([id, text]): [string, Buffer] => [id, Buffer.from(`\0${text}`, "latin1")],
  );
  if (cover) contents.push(["APIC", Buffer.concat([Buffer.from("\0image/jpeg\0\x03\0"), cover])]);
  const frames = Buffer.concat(
    contents.flatMap(([id, content]) => {
      const size = sized(content, 4).subarray(0, 4);
      return [Buffer.from(id), size, Buffer.alloc(2), content];
    }),
  );
  const size = [21, 14, 7, 0].map((shift) => (frames.length >> shift) & 127);
  return Buffer.concat([Buffer.from("ID3\x03\0\0"), Buffer.from(size), frames, sound]);
}

/** Puts Vorbis comments in place of all but the first block of a FLAC. */
export function taggedFlac(sound: Buffer, { track, year, ...texts }: Tags): Buffer {
  const [STREAM_INFO_END, IS_LAST, VORBIS_COMMENT] = [42, 0x80, 4];
  let framesStart = 4;
  for (let isLast = false; !isLast; framesStart += 4 + sound.readUIntBE(framesStart + 1, 3)) {
    isLast = sound.readUInt8(framesStart) >= IS_LAST;
  }
  const comments = Object.entries({ ...texts, tracknumber: track, date: year }).map(([key, text]) =>
    sized(Buffer.from(`${key.toUpperCase()}=${text}`), 4, "LE"),
  );
  const noVendorAndCount = Buffer.from([0, 0, 0, 0, comments.length, 0, 0, 0]);
  return Buffer.concat([
    sound.subarray(0, STREAM_INFO_END),
    Buffer.from([IS_LAST | VORBIS_COMMENT]),
    sized(Buffer.concat([noVendorAndCount, ...comments]), 3),
    sound.subarray(framesStart),
  ]);
}
