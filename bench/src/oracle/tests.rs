use interface::{Kind, MISS, Pose, Purpose, Query, Shape, Task};

use super::Oracle;
use crate::scenes::Draft;

/// A 2 m box at the origin, and a probe that starts on the x axis and moves towards it.
fn accepted(dimensions: u32, probe: Kind, x: f32, task: Task, answers: [f32; 4]) -> Vec<f32> {
    let mut draft = Draft::new(dimensions, 0);
    let half = [1.0, 1.0, (dimensions - 2) as f32];
    draft.add(Shape { half, ..Shape::default() }, Pose::default());
    let half = if probe == Kind::Box { half.map(|half| half * 0.5) } else { [0.0; 3] };
    draft.shapes.push(Shape { kind: probe, half, radius: 0.5, ..Shape::default() });
    let scene = draft.finish(Purpose::Shapes);
    let pose = Pose { position: [x, 0.1, 0.0], ..Pose::default() };
    let query = Query { pose, direction: [-1.0, 0.0, 0.0], length: 10.0, shape: 1, ..Query::default() };
    answers.into_iter().filter(|&answer| Oracle::new(&scene).accepts(task, &query, answer, 0.001)).collect()
}

#[test]
fn only_the_right_answer_is_accepted() {
    let distances = [(Task::Ray, 2.0), (Task::Closest, 2.0), (Task::Cast, 1.5), (Task::Distance, 1.5)];
    for (dimensions, probe) in
        [2, 3].into_iter().flat_map(|dimensions| [(dimensions, Kind::Ball), (dimensions, Kind::Box)])
    {
        for (task, right) in distances {
            assert_eq!(accepted(dimensions, probe, 3.0, task, [MISS, right - 0.01, right, right + 0.01]), [right]);
        }
        assert_eq!(accepted(dimensions, probe, 1.25, Task::Contact, [MISS, 0.2, 0.25, 0.3]), [0.25]);
        for (x, right) in [(1.49, &[1.0][..]), (1.5, &[0.0, 1.0]), (1.51, &[0.0])] {
            assert_eq!(accepted(dimensions, probe, x, Task::Overlap, [MISS, 0.0, 1.0, 2.0]), right);
        }
    }
}
