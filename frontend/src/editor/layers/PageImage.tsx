import { reloadPicture } from "../../components/pictures";
import { compose, inverse } from "../../plan/geometry/matrix";
import classes from "../Canvas.module.css";
import { FAINT_IMAGE, shownOpacity, useEditor, useFloor } from "../store";

/** The display copy may be smaller than the original, whose pixels the plan is measured in, so it is stretched. */
export function PageImage() {
  const { source } = useFloor();
  const page = useEditor((state) => state.pages.find(({ index }) => index === source?.page));
  const view = useEditor((state) => state.view);
  const opacity = useEditor((state) => (state.isComparing ? 1 : shownOpacity(state)));
  if (!source || !page) return null;
  const [a, b, d, e, x0, y0] = compose([view.scale, 0, 0, view.scale, view.x, view.y], inverse(source.transform));
  const style = {
    width: source.width,
    height: source.height,
    opacity,
    // A faint picture's own colours would only muddy the rooms'.
    filter: opacity > FAINT_IMAGE ? undefined : "grayscale(1) brightness(1.15)",
    transform: `matrix(${[a, d, b, e, x0, y0].join()})`,
  };
  return (
    <img
      className={classes.page}
      src={page.image_url}
      alt=""
      decoding="async"
      draggable={false}
      style={style}
      onError={reloadPicture}
    />
  );
}
