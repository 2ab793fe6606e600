export function SubmitForm(_props: { projectId: string; close: () => void }) {
  return null;
}
