import "./Artwork.css";
import { decode, isBlurhashValid } from "blurhash";
import { memo, type ReactNode, useState } from "react";
import type { PictureFragment } from "../api/generated";
import { imageUrl } from "../api/media";

const BLUR_PIXELS = 16;

const Blur = memo(({ hash }: { hash: string }) => {
  function paint(canvas: HTMLCanvasElement | null) {
    const context = canvas?.getContext("2d");
    if (!context || !isBlurhashValid(hash).result) return;
    const pixels = context.createImageData(BLUR_PIXELS, BLUR_PIXELS);
    pixels.data.set(decode(hash, BLUR_PIXELS, BLUR_PIXELS));
    context.putImageData(pixels, 0, 0);
  }
  return <canvas ref={paint} width={BLUR_PIXELS} height={BLUR_PIXELS} />;
});

function FadingImage({ id, width }: { id: string; width: number }) {
  const [loaded, setLoaded] = useState(false);
  return (
    <img
      src={imageUrl(id, width)}
      srcSet={`${imageUrl(id, width * 2)} 2x`}
      alt=""
      loading="lazy"
      data-loaded={loaded}
      onLoad={() => setLoaded(true)}
    />
  );
}

/** Gives each name a colour of its own, the same every time. */
function hueOf(name: string): number {
  return [...name].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 0);
}

export type Shape = "poster" | "square" | "round" | "still";

interface ArtworkProps {
  picture: PictureFragment | undefined;
  /** Colours the space when there is no picture. */
  name: string;
  shape: Shape | "backdrop";
  /** The width to fetch for a screen of ordinary density. */
  width: number;
  children?: ReactNode;
}

/** A decorative picture that appears out of its BlurHash. Children lie on top of it. */
export function Artwork({ picture, name, shape, width, children }: ArtworkProps) {
  return (
    <div className={`artwork ${shape}`} style={{ "--hue": hueOf(name) }}>
      {picture?.blurHash && <Blur hash={picture.blurHash} />}
      {picture && <FadingImage key={picture.id} id={picture.id} width={width} />}
      {children}
    </div>
  );
}
