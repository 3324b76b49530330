export function toggleBreakpoint(id: string) {
  void id;
}
export function followGame() {
  return;
}
