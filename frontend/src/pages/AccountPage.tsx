import { Leave } from "../accounts/Leave";
import { PasswordChange } from "../accounts/PasswordChange";
import { Tokens } from "../accounts/Tokens";
import { Page } from "../components/Page";

export function AccountPage() {
  return (
    <Page title="Your account">
      <PasswordChange />
      <Tokens />
      <Leave />
    </Page>
  );
}
