function descend(depth: number): number {
  return [depth].map((each) => 1 + descend(each + 1))[0];
}

define status {
  id 1;
  on damaged {
    void descend(0);
  }
}
