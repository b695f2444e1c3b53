import { Receiver } from '@hookyard/testing';

/** An endpoint that keeps the requests for whose number `keeps` holds open, until it is told to answer. It answers others at once. */
export async function startGate(keeps = () => true) {
  const open = new Set();
  let opened = false;
  const gate = {
    /** The most requests that have been open at once. */
    most: 0,
    receiver: await Receiver.start((response, _, count) => {
      if (opened || !keeps(count)) return 200;
      open.add(response.on('close', () => open.delete(response)));
      gate.most = Math.max(gate.most, open.size);
    }),
    /** Answers the open requests with this status, and all later ones with 200. */
    open(status = 200) {
      opened = true;
      for (const response of open) response.writeHead(status).end();
    },
  };
  return gate;
}

export const documentsOf = ({ requests }) => requests.map(({ headers }) => headers['hookyard-document']);
