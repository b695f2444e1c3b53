import { TestFlow } from '@hookyard/testing';
import type { Stage } from './stage.js';

const writingTo = (table: string) => [{ type: 'table', table, mode: 'append' }];

export function draftTests(stage: Stage): void {
  const openEditor = async () => {
    const { api } = stage.tenant;
    const flow = await TestFlow.create(api, writingTo('live'));
    const user = await stage.visit(`/flows/${flow.id}`);
    const tableOf = ({ steps }) => steps[0].table;
    return {
      flow,
      user,
      saveTheirs: (table: string) => api.put(`${flow.path}/draft`, { steps: writingTo(table) }),
      draft: async () => tableOf(await api.get(flow.path)),
      published: async () => (await api.all(`${flow.path}/versions`)).map(tableOf).sort(),
    };
  };

  test("Publish never puts another's draft live, and theirs can be compared and loaded", async () => {
    const { user, saveTheirs, published } = await openEditor();
    await user.field('Table').fill('mine');
    await user.sees('Version 1 runs until you publish.');
    // The other draft comes after the click, so the page cannot have seen it.
    await user.page.route('**/publish', (route) => saveTheirs('theirs').then(() => route.continue()), {
      times: 1,
    });
    await user.press('Publish');
    await user.sees('Someone else has changed this draft.');
    expect([await published(), await user.button('Publish').count()]).toEqual([['live'], 0]);

    await user.press('Compare with theirs');
    await user.sees('Only in theirs');
    expect(await user.dialog.getByText(/^table: /).allInnerTexts()).toEqual(['table: mine', 'table: theirs']);
    await user.press('Close');
    await user.press('Load theirs');
    expect(await user.field('Table').inputValue()).toBe('theirs');
    await user.press('Publish');
    await user.sees('Version 2 is live.');
    expect(await published()).toEqual(['live', 'theirs']);
  });

  test("another's draft shows up by itself, and typing overwrites it only when that is chosen", async () => {
    const { user, saveTheirs, draft } = await openEditor();
    await saveTheirs('theirs');
    await user.sees('Someone else has changed this draft.');
    const [refused] = await Promise.all([
      user.page.waitForResponse('**/draft'),
      user.field('Table').fill('mine'),
    ]);
    expect([refused.status(), await draft()]).toEqual([409, 'theirs']);
    await user.press('Overwrite theirs');
    await user.sees('Draft saved');
    expect(await draft()).toBe('mine');
  });

  test('a save whose answer is lost is not taken for the draft of someone else', async () => {
    const { user, draft } = await openEditor();
    await user.loseAnswers('PUT', '**/draft', 1);
    await user.field('Table').fill('mine');
    await user.sees('Draft saved');
    expect(await draft()).toBe('mine');
  });
}
