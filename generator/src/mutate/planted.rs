//! A worst case in which sizes, edges and weights have to be chosen together.

use super::draft::{Draft, is_number};
use super::widest;
use crate::model::{Expr, Repeat};

impl Draft<'_> {
    /// A light path leads away from the first vertex. Each step along it finds a shorter way to a hub, which has
    /// many edges of its own. Dijkstra's algorithm goes through those again each time, unless it skips stale entries.
    pub(super) fn plant_funnel(&mut self) -> Option<()> {
        let description = self.description;
        let mut graphs: Vec<&Repeat> = Vec::new();
        description.body.visit_repeats(&mut |repeat| graphs.extend(repeat.graph.as_ref().map(|_| repeat)));
        let repeat = graphs.into_iter().find(|repeat| description.fields[repeat.row_count].within.is_empty())?;
        let graph = repeat.graph.as_ref().filter(|graph| !graph.flags.is_forest())?;
        let (&Expr::Scalar(vertex_count), &Expr::Scalar(edge_count)) =
            (&graph.vertices, &description.fields[repeat.row_count].range.hi)
        else {
            return None;
        };
        let mut weights = self.fields(|field| is_number(field) && field.within == [repeat.row_count]);
        weights.retain(|&id| !description.fields[id].is_array());
        let range = widest(description, *weights.first()?);
        let light = range.nearest(1);
        let steps = ((self.data[vertex_count].values[0] - 2) / 2)
            .min(self.data[edge_count].values[0] / 3)
            .min(range.hi.saturating_sub(light) / light.checked_add(1).filter(|&step| step > 0)?);
        // The path has the first vertices and the hub's neighbours the last, so that no way leads back.
        let (first, hub) = (graph.flags.first_vertex(), steps + 1);
        let edges = (1..=steps).flat_map(|step| {
            let to_hub = light + (steps - step + 1) * (light + 1);
            [(step - 1, step, light), (step, hub, to_hub), (hub, hub + step, range.hi)]
        });
        let [from, to] = graph.ends;
        [from, to].iter().chain(&weights).for_each(|&id| self.data[id].values.clear());
        for (u, v, weight) in edges {
            self.data[from].values.push(first + u);
            self.data[to].values.push(first + v);
            weights.iter().for_each(|&id| self.data[id].values.push(weight));
        }
        self.data[vertex_count].values[0] = 2 * steps + 2;
        self.data[edge_count].values[0] = 3 * steps;
        self.data[repeat.row_count].values[0] = 3 * steps;
        (steps > 0).then_some(())
    }
}
