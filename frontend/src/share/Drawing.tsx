import { ActionIcon, Loader, Text } from "@mantine/core";
import Panzoom, { type PanzoomObject } from "@panzoom/panzoom";
import { IconFocusCentered, IconMinus, IconPlus } from "@tabler/icons-react";
import { useEffect, useRef, useState } from "react";

import classes from "./SharePage.module.css";

const IS_EMBEDDED = window.self !== window.top;

const BUTTONS = [
  { label: "Zoom in", icon: IconPlus, action: "zoomIn" },
  { label: "Zoom out", icon: IconMinus, action: "zoomOut" },
  { label: "Show the whole plan", icon: IconFocusCentered, action: "reset" },
] as const;

export function Drawing({ url, name }: { url: string; name: string }) {
  const image = useRef<HTMLImageElement>(null);
  const camera = useRef<PanzoomObject>(undefined);
  const [state, setState] = useState<"loading" | "shown" | "failed">("loading");

  useEffect(() => {
    const frame = image.current!.parentElement!;
    // An embed lets the page around it scroll, by finger and by wheel, until the visitor zooms in.
    const resting = IS_EMBEDDED ? "pan-y" : "none";
    const panzoom = Panzoom(image.current!, {
      minScale: 1,
      maxScale: 10,
      canvas: true,
      contain: "outside",
      touchAction: resting,
    });
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: false };
    const isZoomed = () => panzoom.getScale() > 1.01;
    frame.addEventListener(
      "wheel",
      (event) => (!IS_EMBEDDED || event.ctrlKey || isZoomed()) && panzoom.zoomWithWheel(event),
      options,
    );
    image.current!.addEventListener(
      "panzoomchange",
      () => panzoom.setOptions({ touchAction: isZoomed() ? "none" : resting }),
      options,
    );
    camera.current = panzoom;
    return () => {
      listening.abort();
      panzoom.destroy();
    };
  }, []);

  return (
    <div className={classes.drawing}>
      <div>
        <img
          ref={image}
          src={url}
          alt={`Plan of ${name}`}
          draggable={false}
          onLoad={() => setState("shown")}
          onError={() => setState("failed")}
        />
      </div>
      {state === "loading" && <Loader aria-label="Loading" pos="absolute" />}
      {state === "failed" && (
        <Text role="alert" pos="absolute" c="dimmed">
          This floor could not be drawn.
        </Text>
      )}
      <ActionIcon.Group pos="absolute" top={12} right={12}>
        {BUTTONS.map(({ label, icon: Picture, action }) => (
          <ActionIcon
            key={action}
            variant="default"
            size="lg"
            aria-label={label}
            onClick={() => camera.current?.[action]()}
          >
            <Picture size={18} stroke={1.7} />
          </ActionIcon>
        ))}
      </ActionIcon.Group>
    </div>
  );
}
