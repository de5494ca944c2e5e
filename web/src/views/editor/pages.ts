// The entry point of the editor's lazy chunk. The three pages differ only in the editor's initial draft.
export { CreatePage } from './CreatePage';
export { DuplicatePage } from './DuplicatePage';
export { EditPage } from './EditPage';
