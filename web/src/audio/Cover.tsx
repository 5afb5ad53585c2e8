import type { PictureFragment } from "../api/generated";
import { Artwork } from "../catalog/Artwork";

interface CoverProps {
  of: { name: string; cover: PictureFragment | undefined };
  width?: number;
}

export function Cover({ of: { name, cover }, width = 120 }: CoverProps) {
  return <Artwork shape="square" picture={cover} name={name} width={width} />;
}
