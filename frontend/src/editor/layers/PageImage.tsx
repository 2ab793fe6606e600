import { useQuery } from "@tanstack/react-query";
import { Image as Picture, Rect } from "react-konva";

import type { Page } from "../../api/types";

async function load(url: string) {
  const image = new Image();
  image.src = url;
  await image.decode();
  return image;
}

/** The display copy may be smaller than the original, whose pixels the plan is measured in, so it is stretched. */
export function PageImage({ page, opacity }: { page: Page; opacity: number }) {
  const image = useQuery({
    queryKey: ["image", page.image_url],
    queryFn: () => load(page.image_url),
    staleTime: Infinity,
    gcTime: 10_000,
  });
  const size = { width: page.width, height: page.height };
  return (
    <>
      <Rect
        {...size}
        fill="white"
        stroke="#d8d5cd"
        strokeWidth={2}
        strokeScaleEnabled={false}
        fillAfterStrokeEnabled
        perfectDrawEnabled={false}
      />
      {image.data && <Picture {...size} image={image.data} opacity={opacity} />}
    </>
  );
}
