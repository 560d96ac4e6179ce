define status {
  id 1;
  duartion 2;
}
