import { Button, Center, Loader, Radio, Stack, Tabs, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";

import type { ExportKind, Project } from "../api/types";
import { useBranding, useDownload, type Branding } from "./api";
import { BrandingFields } from "./BrandingFields";
import classes from "./ExportDialog.module.css";
import { FORMATS, isDrawing } from "./formats";
import { OptionFields } from "./OptionFields";
import { Preview } from "./Preview";
import { useOrder, type OrderForm } from "./useOrder";

export function ExportDialog({ project }: { project: Project }) {
  const { data: branding, error } = useBranding();
  if (branding) return <Form project={project} branding={branding} />;
  return <Center h="100%">{error ? <Text role="alert">{error.message}</Text> : <Loader />}</Center>;
}

function Form({ project, branding }: { project: Project; branding: Branding }) {
  const form = useOrder(project, branding);
  const { id, kind, choices } = form;
  const [download, unbranded] = [useDownload(), useDownload()];
  const isBranded = isDrawing(kind) && Boolean(branding.logo || choices.colour || choices.contact);
  const options = <OptionFields form={form} projectName={project.name} />;
  return (
    <div className={classes.dialog}>
      <Preview order={{ id, kind, choices }} logo={branding.logo} />
      <Stack className={classes.fields} gap="xs">
        <FormatPicker form={form} />
        {isDrawing(kind) ? (
          <Tabs defaultValue="options">
            <Tabs.List grow mb="sm">
              <Tabs.Tab value="options">This plan</Tabs.Tab>
              <Tabs.Tab value="branding">Your branding</Tabs.Tab>
            </Tabs.List>
            <Tabs.Panel value="options">{options}</Tabs.Panel>
            <Tabs.Panel value="branding">
              <BrandingFields form={form} logo={branding.logo} />
            </Tabs.Panel>
          </Tabs>
        ) : (
          options
        )}
      </Stack>
      <div className={classes.actions}>
        {isBranded && (
          <Button
            variant="default"
            px="sm"
            loading={unbranded.isPending}
            onClick={() => unbranded.mutate({ id, kind, choices: { ...choices, unbranded: true } })}
          >
            Unbranded copy
          </Button>
        )}
        <Button
          flex={1}
          px="sm"
          leftSection={<IconDownload size={17} />}
          loading={download.isPending}
          onClick={() => download.mutate({ id, kind, choices })}
        >
          Download {FORMATS[kind].name}
        </Button>
      </div>
    </div>
  );
}

function FormatPicker({ form }: { form: OrderForm }) {
  return (
    <Radio.Group label="Format" value={form.kind} onChange={(kind) => form.setKind(kind as ExportKind)}>
      <div className={classes.formats}>
        {Object.entries(FORMATS).map(([kind, { name, family }]) => (
          <Radio.Card key={kind} value={kind} className={classes.format}>
            <b>{name}</b> <span>{family}</span>
          </Radio.Card>
        ))}
      </div>
      <Text size="xs" c="dimmed" mt={6}>
        {FORMATS[form.kind].use}
      </Text>
    </Radio.Group>
  );
}
