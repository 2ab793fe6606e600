import { Invitations, SignUp } from "../accounts/Invitations";
import { People } from "../accounts/People";
import { Page } from "../components/Page";

export function PeoplePage() {
  return (
    <Page title="People">
      <Invitations />
      <People />
      <SignUp />
    </Page>
  );
}
