import "react-image-crop/dist/ReactCrop.css";

import { Button, Center, Group, Slider, Text } from "@mantine/core";
import { IconRotateClockwise } from "@tabler/icons-react";
import { useState } from "react";
import ReactCrop, { type PercentCrop } from "react-image-crop";

import { useRecogniseRegion } from "../../api/plans";
import { boxAround, clamp, cornersOf, degreesOf, turned } from "../../plan/geometry/vectors";
import { useFloor } from "../store";
import type { DialogProps } from "./Dialogs";

export function Crop({ project, close }: DialogProps) {
  const floor = useFloor();
  const recognise = useRecogniseRegion(project.id);
  const [crop, setCrop] = useState<PercentCrop>();
  // The page starts the way up that the floor is shown.
  const upright = floor.source ? -degreesOf([floor.source.transform[0], floor.source.transform[2]]) : 0;
  const [quarters, setQuarters] = useState((Math.round(upright / 90) + 4) % 4);
  const [tilt, setTilt] = useState(Math.round(2 * (upright - 90 * Math.round(upright / 90))) / 2);
  const page = project.pages.find(({ index }) => index === floor.source?.page);
  if (!page) return null;

  const angle = 90 * quarters + tilt;
  const [left, top, right, bottom] = boxAround(
    cornersOf([0, 0, page.width, page.height]).map((corner) => turned(corner, angle)),
  );
  const zoom = Math.min(Math.min(720, innerWidth - 100) / (right - left), (0.55 * innerHeight) / (bottom - top));
  const edges =
    crop?.width && crop.height ? [crop.x, crop.y, crop.x + crop.width, crop.y + crop.height] : [0, 0, 100, 100];
  const region = { floor: floor.id, page: page.index, angle, box: edges.map((edge) => clamp(edge / 100, 0, 1)) };
  return (
    <>
      <Text size="sm" c="dimmed" mb="sm">
        Drag a box around the plan. Your floor stays as it is until you choose to replace it.
      </Text>
      <Center bg="var(--ground)" p="xs">
        <ReactCrop crop={crop} onChange={(_, percent) => setCrop(percent)}>
          <div
            style={{
              position: "relative",
              width: (right - left) * zoom,
              height: (bottom - top) * zoom,
              overflow: "hidden",
            }}
          >
            <img
              src={page.image_url}
              alt="The page to crop"
              draggable={false}
              style={{
                position: "absolute",
                top: "50%",
                left: "50%",
                width: page.width * zoom,
                maxWidth: "none",
                translate: "-50% -50%",
                rotate: `${angle}deg`,
              }}
            />
          </div>
        </ReactCrop>
      </Center>
      <Group mt="md">
        <Button
          variant="default"
          leftSection={<IconRotateClockwise size={16} />}
          onClick={() => setQuarters((quarters + 1) % 4)}
        >
          Turn
        </Button>
        <Text size="sm">Straighten</Text>
        <Slider
          flex={1}
          min={-45}
          max={45}
          step={0.5}
          value={tilt}
          onChange={setTilt}
          label={(value) => `${value}°`}
          thumbLabel="Straighten"
        />
        <Button loading={recognise.isPending} onClick={() => recognise.mutate(region, { onSuccess: close })}>
          Recognise
        </Button>
      </Group>
    </>
  );
}
