// Hints speak of the fingers or of the mouse and keys, whichever the device has.
export const TOUCH_ONLY = matchMedia('(hover: none)').matches;
export const CLICK = TOUCH_ONLY ? 'Tap' : 'Click';
export const POINT_AT = TOUCH_ONLY ? 'Tap' : 'Point at';
