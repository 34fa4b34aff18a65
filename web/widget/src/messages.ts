// The runner's messages are written for authors. Readers cannot change a setting or a declaration.

const FOR_AUTHORS =
  / ?(The setting is \w+ \([^)]*\)\.|Name its files under \[data\] in example\.toml\.)/g;

export const forReaders = (message: string) => message.replace(FOR_AUTHORS, "");
