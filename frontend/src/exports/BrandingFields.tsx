import {
  Button,
  CloseButton,
  ColorInput,
  FileButton,
  Group,
  Input,
  Stack,
  Text,
  Textarea,
  TextInput,
} from "@mantine/core";
import { IconPhotoUp } from "@tabler/icons-react";
import { useRef, useState } from "react";

import { useSaveLogo } from "./api";
import classes from "./ExportDialog.module.css";
import type { OrderForm } from "./useOrder";

const SWATCHES = ["#0f6b64", "#14365d", "#1d5fb8", "#5b3a8c", "#8a1538", "#c8372d", "#b9862f"];

export function BrandingFields({ form, logo }: { form: OrderForm; logo: string | null }) {
  const { choices, changeBranding } = form;
  const [typedColour, setTypedColour] = useState(choices.colour);
  function typeColour(colour: string) {
    setTypedColour(colour);
    if (/^(#[\da-f]{6})?$/i.test(colour)) changeBranding({ colour });
  }
  return (
    <Stack gap="sm">
      <LogoField logo={logo} />
      <ColorInput
        label="Brand colour"
        placeholder="None"
        swatches={SWATCHES}
        withEyeDropper={false}
        fixOnBlur={false}
        value={typedColour}
        onChange={typeColour}
        onBlur={() => setTypedColour(choices.colour)}
        rightSectionPointerEvents="all"
        rightSection={choices.colour && <CloseButton aria-label="Remove the colour" onClick={() => typeColour("")} />}
      />
      <TextInput
        label="Agency"
        placeholder="Name, office address, telephone"
        maxLength={150}
        value={choices.contact}
        onChange={(event) => changeBranding({ contact: event.target.value })}
      />
      <Textarea
        label="Small print"
        rows={3}
        maxLength={600}
        value={choices.disclaimer}
        onChange={(event) => changeBranding({ disclaimer: event.target.value })}
      />
      <Text size="xs" c="dimmed">
        Saved for all your plans.
      </Text>
    </Stack>
  );
}

function LogoField({ logo }: { logo: string | null }) {
  const save = useSaveLogo();
  const forgetFile = useRef<() => void>(null);
  return (
    <Input.Wrapper label="Logo" labelElement="div" error={save.error?.message} errorProps={{ role: "alert", mt: 4 }}>
      <Group gap="xs" wrap="nowrap">
        {logo && <img className={classes.logo} src={logo} alt="Your logo" />}
        <FileButton
          accept="image/png,image/jpeg,image/webp"
          resetRef={forgetFile}
          onChange={(file) => file && save.mutate(file, { onSettled: () => forgetFile.current?.() })}
        >
          {(props) => (
            <Button {...props} variant="default" leftSection={<IconPhotoUp size={17} />} loading={save.isPending}>
              {logo ? "Replace" : "Add a logo"}
            </Button>
          )}
        </FileButton>
        {logo && <CloseButton aria-label="Remove the logo" onClick={() => save.mutate(null)} />}
      </Group>
    </Input.Wrapper>
  );
}
