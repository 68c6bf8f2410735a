import { folderWith } from './files.js';

// Every reading tidies the whole cache, so one that all the test files shared would slow each of them.
process.env.XDG_CACHE_HOME = folderWith();
process.env.XDG_DATA_HOME = folderWith();
