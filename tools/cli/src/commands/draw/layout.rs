//! Places cards in columns, so that every arrow points right and passes between cards, never through one.
//!
//! The layout crates attach an arrow to a box as a whole. Here it leaves from the line of its own step, which decides
//! both the order of a column and where its cards sit.

use super::card::HEADER;

const CARD_GAP: f32 = 22.0;
const LANE_GAP: f32 = 10.0;
const COLUMN_GAP: [f32; 2] = [64.0, 260.0];
/// An arrow across more columns would be hard to follow, and a ladder of them would take quadratic room. Its pill still
/// names its node, and links to it.
const LONGEST_ARROW: usize = 5;

pub struct Block {
    pub size: [f32; 2],
    /// How far down each arrow leaves, and the block that it leads to. The arrows form no cycle.
    pub arrows: Vec<(f32, usize)>,
}

pub struct Layout {
    pub size: [f32; 2],
    /// Each block's top left corner.
    pub corners: Vec<[f32; 2]>,
    /// For each arrow of each block, the level stretches that it follows before it reaches its target: each has its
    /// left and right ends and its height. The first lies in the block's own column. Empty if the arrow is too long.
    pub routes: Vec<Vec<Vec<[f32; 3]>>>,
}

/// A block, or the lane in which the arrows to one block cross a column.
struct Item {
    column: usize,
    height: f32,
    /// How far down arrows come in.
    entry: f32,
    /// Each is an item of the column before, and a height within it.
    sources: Vec<(usize, f32)>,
    top: f32,
}

pub fn layout(blocks: &[Block]) -> Layout {
    let block_columns = columns_of(blocks);
    let item = |column, height, entry| Item { column, height, entry, sources: Vec::new(), top: 0.0 };
    let mut items: Vec<Item> =
        blocks.iter().zip(&block_columns).map(|(it, &at)| item(at, it.size[1], HEADER / 2.0)).collect();
    // The lanes that lead to each block, the nearest first.
    let mut lanes: Vec<Vec<usize>> = vec![Vec::new(); blocks.len()];
    for (from, block) in blocks.iter().enumerate() {
        for &(y, to) in &block.arrows {
            let crossed = block_columns[to] - block_columns[from] - 1;
            while crossed < LONGEST_ARROW && lanes[to].len() < crossed {
                let (next, lane) = (lanes[to].last().copied().unwrap_or(to), items.len());
                items.push(item(items[next].column - 1, 0.0, 0.0));
                items[next].sources.push((lane, 0.0));
                lanes[to].push(lane);
            }
            if crossed < LONGEST_ARROW {
                items[crossed.checked_sub(1).map_or(to, |last| lanes[to][last])].sources.push((from, y));
            }
        }
    }

    let mut columns = vec![Vec::new(); block_columns.iter().max().map_or(0, |last| last + 1)];
    items.iter().enumerate().for_each(|(index, item)| columns[item.column].push(index));
    columns.iter().for_each(|column| stack(&mut items, column));
    let spans = spans(blocks, &items, &columns);

    let route = |from: usize, &(y, to): &(f32, usize)| {
        let crossed = block_columns[to] - block_columns[from] - 1;
        let stretch = |index: usize, y: f32| {
            let [left, right] = spans[items[index].column];
            [left, right, items[index].top + y]
        };
        if crossed >= LONGEST_ARROW {
            return Vec::new();
        }
        [stretch(from, y)]
            .into_iter()
            .chain(lanes[to][..crossed].iter().rev().map(|&lane| stretch(lane, 0.0)))
            .collect()
    };
    Layout {
        size: [spans.last().map_or(0.0, |span| span[1]), items.iter().map(|it| it.top + it.height).fold(0.0, f32::max)],
        corners: items[..blocks.len()].iter().map(|item| [spans[item.column][0], item.top]).collect(),
        routes: (0..blocks.len()).map(|from| blocks[from].arrows.iter().map(|it| route(from, it)).collect()).collect(),
    }
}

/// Each block goes one column past the furthest that leads to it. One that nothing leads to goes just before the
/// nearest that it leads to, so that unreachable nodes do not pile up under the root.
fn columns_of(blocks: &[Block]) -> Vec<usize> {
    let mut waiting = vec![0; blocks.len()];
    blocks.iter().flat_map(|block| &block.arrows).for_each(|&(_, to)| waiting[to] += 1);
    let mut ready: Vec<usize> = (0..blocks.len()).filter(|&block| waiting[block] == 0).collect();
    let (starts, mut columns) = (ready.clone(), vec![0; blocks.len()]);
    while let Some(from) = ready.pop() {
        for &(_, to) in &blocks[from].arrows {
            columns[to] = columns[to].max(columns[from] + 1);
            waiting[to] -= 1;
            ready.extend((waiting[to] == 0).then_some(to));
        }
    }
    for start in starts {
        columns[start] = blocks[start].arrows.iter().map(|&(_, to)| columns[to] - 1).min().unwrap_or(0);
    }
    columns
}

/// Orders a column by where its arrows come from, and puts each item as near to that as the others allow, with the
/// least sum of squared distances: neighbours that would overlap are pooled, and move as one.
fn stack(items: &mut [Item], column: &[usize]) {
    let wish = |index: usize| {
        let sources = &items[index].sources;
        sources.iter().map(|&(source, y)| items[source].top + y).sum::<f32>() / sources.len() as f32
    };
    let (loose, tied): (Vec<usize>, Vec<usize>) = column.iter().partition(|&&index| items[index].sources.is_empty());
    let mut wishes: Vec<(f32, usize)> = tied.iter().map(|&index| (wish(index), index)).collect();
    wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut offsets, mut packed) = (Vec::new(), 0.0);
    // Each pool's mean wish, less its items' offsets, and its number of items.
    let mut pools: Vec<(f32, usize)> = Vec::new();
    for (position, &(wish, index)) in wishes.iter().enumerate() {
        offsets.push(packed);
        // A card is centred on its arrows, so that a chain of cards does not drift downwards.
        let mut pool = (wish - (items[index].height / 2.0).max(items[index].entry) - packed, 1);
        while let Some((mean, count)) = pools.pop_if(|earlier| earlier.0 > pool.0) {
            pool = ((mean * count as f32 + pool.0 * pool.1 as f32) / (count + pool.1) as f32, count + pool.1);
        }
        pools.push(pool);
        let two_lanes =
            items[index].height == 0.0 && wishes.get(position + 1).is_some_and(|it| items[it.1].height == 0.0);
        packed += items[index].height + if two_lanes { LANE_GAP } else { CARD_GAP };
    }
    let shifts = pools.iter().flat_map(|&(mean, count)| std::iter::repeat_n(mean, count));
    for ((&(_, index), offset), shift) in wishes.iter().zip(offsets).zip(shifts) {
        items[index].top = (shift.max(0.0) + offset).round();
    }
    let mut top = wishes.last().map_or(0.0, |&(_, last)| items[last].top + items[last].height + CARD_GAP);
    for index in loose {
        items[index].top = top;
        top += items[index].height + CARD_GAP;
    }
}

/// The left and right edge of each column. Steep arrows get a wider gap to turn in.
fn spans(blocks: &[Block], items: &[Item], columns: &[Vec<usize>]) -> Vec<[f32; 2]> {
    let mut spans: Vec<[f32; 2]> = Vec::new();
    for column in columns {
        let climbs = column.iter().map(|&index| &items[index]).flat_map(|item| {
            item.sources.iter().map(|&(source, y)| (items[source].top + y - item.top - item.entry).abs())
        });
        let gap = (climbs.fold(0.0, f32::max) / 6.0).clamp(COLUMN_GAP[0], COLUMN_GAP[1]).round();
        let left = spans.last().map_or(0.0, |span| span[1] + gap);
        let width = column.iter().filter_map(|&index| blocks.get(index)).map(|it| it.size[0]).fold(0.0, f32::max);
        spans.push([left, left + width]);
    }
    spans
}

#[test]
fn cards_do_not_overlap_and_arrows_miss_them() {
    let mut state = 7;
    let mut below = |limit: usize| (usgraph_runtime::random::draw(&mut state) * limit as f32) as usize;
    for _ in 0..50 {
        let count = 2 + below(40);
        let block = |from: usize| Block {
            size: [90 + below(300), 60 + below(400)].map(|length| length as f32),
            arrows: (0..below(4).min(count - from - 1)).map(|_| (50.0, from + 1 + below(count - from - 1))).collect(),
        };
        let blocks: Vec<Block> = (0..count).map(block).collect();
        let Layout { size, corners, routes } = layout(&blocks);
        let meets = |index: usize, [left, top]: [f32; 2], [right, bottom]: [f32; 2]| {
            let ([x, y], [width, height]) = (corners[index], blocks[index].size);
            x < right && left < x + width && y <= bottom && top <= y + height
        };
        for (index, (block, &[x, y])) in blocks.iter().zip(&corners).enumerate() {
            let end = [x + block.size[0], y + block.size[1]];
            assert!(y >= 0.0 && end[0] <= size[0] && end[1] <= size[1]);
            assert!(block.arrows.iter().all(|&(_, to)| corners[to][0] > end[0]));
            for other in (0..count).filter(|&other| other != index) {
                assert!(!meets(other, [x, y], end));
                assert!(routes[index].iter().flatten().all(|&[left, right, y]| !meets(other, [left, y], [right, y])));
            }
        }
    }
}
