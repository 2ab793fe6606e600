import { notifications } from "@mantine/notifications";
import { useMutation, useMutationState } from "@tanstack/react-query";
import { useLocation } from "wouter";

import { remember, uploadFile } from "../api/projects";
import { queryClient } from "../api/queryClient";
import { configQuery } from "../api/session";

const mutationKey = ["upload"];

/** Returns a function that makes a project of each file. A lone file's project is then opened. */
export function useUploader() {
  const [, navigate] = useLocation();
  const upload = useMutation({
    mutationKey,
    scope: { id: "upload" }, // one at a time, so that the first file is being recognised while the rest go up
    async mutationFn(file: File) {
      const limit = (await queryClient.ensureQueryData(configQuery)).max_upload_bytes;
      if (file.size > limit) throw new Error(`This file is too large: the limit is ${limit / 2 ** 20} MB.`);
      return uploadFile(file);
    },
    onSuccess: remember,
    onError: (error, file) =>
      notifications.show({
        color: "red",
        title: `${file.name} was not added`,
        message: error.message,
        autoClose: false,
        closeButtonProps: { "aria-label": "Dismiss" },
      }),
  });

  return (files: File[]) => {
    if (files.length === 0) return;
    navigate("/", { replace: location.pathname === "/" });
    for (const file of files) {
      upload.mutate(file, {
        onSuccess(project) {
          if (files.length === 1 && location.pathname === "/") navigate(`/projects/${project.id}`);
        },
      });
    }
  };
}

export function usePendingUploads() {
  return useMutationState({
    filters: { mutationKey, status: "pending" },
    select: (mutation) => ({ key: mutation.mutationId, name: (mutation.state.variables as File).name }),
  });
}
