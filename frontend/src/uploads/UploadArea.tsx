import { Text, Title } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { IconFileUpload } from "@tabler/icons-react";
import { createContext, use, useEffect, type ReactNode } from "react";
import { useDropzone } from "react-dropzone";
import { useLocation } from "wouter";

import { addFiles, clearUploads } from "./queue";
import classes from "./UploadArea.module.css";

export const ACCEPTED_FILES = "PNG, JPEG, PDF, HEIC, WebP, TIFF, GIF, BMP, GeoJSON or a project archive";

const PickerContext = createContext(() => {});

/** Returns a function that opens the file picker. */
export const useFilePicker = () => use(PickerContext);

/** Takes files that are dropped or pasted anywhere. It filters none, since the server goes by their content. */
export function UploadArea({ children }: { children: ReactNode }) {
  const [, navigate] = useLocation();
  const upload = (files: File[]) => {
    if (files.length === 0) return;
    navigate("/", { replace: location.pathname === "/" });
    addFiles(files, (project) => location.pathname === "/" && navigate(`/projects/${project.id}`));
  };
  // What one user has left unsent must not go to the account of the next.
  useEffect(() => clearUploads, []);
  const dropzone = useDropzone({ onDrop: upload, noClick: true, noKeyboard: true, noPaste: true });
  useWindowEvent("paste", (event) => {
    // Office programs copy text with a picture of it, which is not meant as a plan when it goes into a field.
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    if (!isTyping) upload([...(event.clipboardData?.files ?? [])]);
  });

  return (
    <div {...dropzone.getRootProps({ className: classes.area })}>
      <input {...dropzone.getInputProps({ hidden: true, "aria-hidden": true })} />
      <PickerContext value={dropzone.open}>{children}</PickerContext>
      {dropzone.isDragActive && (
        <div className={classes.overlay}>
          <IconFileUpload size={56} stroke={1.3} />
          <Title order={2}>Drop to add your plans</Title>
          <Text>{ACCEPTED_FILES}</Text>
        </div>
      )}
    </div>
  );
}
