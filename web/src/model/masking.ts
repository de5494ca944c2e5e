import type { Body } from '../api/types';

export const hasMaskedValues = (body?: Body) => body?.info.notices.some(({ code }) => code === 'hidden-values');
