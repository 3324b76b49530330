export function MomentPanel() {
  return null;
}
