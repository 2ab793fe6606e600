import { ActionIcon, Divider, Group, Paper, Slider, Text, Tooltip } from "@mantine/core";
import { IconEye, IconEyeOff, IconMaximize, IconMinus, IconPlus, type Icon } from "@tabler/icons-react";

interface Props {
  zoom: { zoomLevel: number; zoomIn: () => void; zoomOut: () => void; fit: () => void };
  overlay?: {
    imageOpacity: number;
    onImageOpacity: (opacity: number) => void;
    isPlanShown: boolean;
    onPlanShown: (isShown: boolean) => void;
  };
}

export function Toolbar({ zoom, overlay }: Props) {
  return (
    <Paper pos="absolute" bottom={16} left="50%" p={5} shadow="md" withBorder style={{ translate: "-50%", zIndex: 2 }}>
      <Group gap={2} wrap="nowrap">
        <Tool icon={IconMinus} label="Zoom out" onClick={zoom.zoomOut} />
        <Text size="xs" fw={500} w={42} ta="center" className="figures">
          {Math.round(zoom.zoomLevel * 100)}%
        </Text>
        <Tool icon={IconPlus} label="Zoom in" onClick={zoom.zoomIn} />
        <Tool icon={IconMaximize} label="Fit to window" onClick={zoom.fit} />
        {overlay && (
          <>
            <Divider orientation="vertical" mx={6} />
            <Text size="xs" fw={500} visibleFrom="xs" ml={4}>
              Image
            </Text>
            <Slider
              w={96}
              mx={6}
              size="sm"
              thumbLabel="Image opacity"
              label={(value) => `${value}%`}
              step={5}
              value={Math.round(overlay.imageOpacity * 100)}
              onChange={(value) => overlay.onImageOpacity(value / 100)}
              disabled={!overlay.isPlanShown}
            />
            <Tool
              icon={overlay.isPlanShown ? IconEye : IconEyeOff}
              label={overlay.isPlanShown ? "Hide the plan" : "Show the plan"}
              onClick={() => overlay.onPlanShown(!overlay.isPlanShown)}
            />
          </>
        )}
      </Group>
    </Paper>
  );
}

function Tool({ icon: Picture, label, onClick }: { icon: Icon; label: string; onClick: () => void }) {
  return (
    <Tooltip label={label} openDelay={400}>
      <ActionIcon variant="subtle" color="dark" size="lg" aria-label={label} onClick={onClick}>
        <Picture size={18} stroke={1.7} />
      </ActionIcon>
    </Tooltip>
  );
}
