let lastControl: Element | undefined;
let gesture = 0;

// This listens in the capture phase, so that the count is current by the time the control's own handler runs.
addEventListener(
  'click',
  ({ target }) => {
    const control = (target as Element).closest('button, a, [role=menuitem]') ?? (target as Element);
    if (control !== lastControl) gesture++;
    lastControl = control;
  },
  { capture: true },
);

/** A number that stays the same while the user presses one control again and again, by pointer or by keyboard. */
export const currentGesture = () => gesture;
