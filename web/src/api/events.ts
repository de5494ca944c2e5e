import { createParser, type EventSourceMessage } from 'eventsource-parser';

/** Reads server-sent events until `stream` ends. `afterBatch` is called after the events of each chunk. */
export async function readEvents(
  stream: ReadableStream<BufferSource> | null,
  onEvent: (event: EventSourceMessage) => void,
  afterBatch?: () => void,
): Promise<void> {
  const parser = createParser({ onEvent });
  const feedParser = (text: string) => {
    parser.feed(text);
    afterBatch?.();
  };
  await stream?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: feedParser }));
}
