from app.figures.attention import attention_figure
from app.figures.curves import dev_curve, loss_curve
from app.figures.edges import edge_figure
from parsers.parser import Matrix

EDGES = Matrix(
    "edges",
    ("to", "to", "IN:A", "SL:CLOSE", "SL:FAR"),
    ("IN:A", "SL:CLOSE", "SL:FAR", "ROOT", "UNUSED"),
    ((1, 0, 0, 0, 0), (0.6, 0.39, 0.01, 0, 0), (0, 0, 0, 1, 0), (0.01, 0, 0, 0, 0.99), (0, 0, 0, 0, 1)),
    (0, 0, 3, 4, 4),
)


def test_edges_show_the_nodes_that_matter_with_the_models_numbers():
    figure = edge_figure(EDGES, words=2, everything=False)
    assert figure.layout.xaxis.ticktext == ("IN:A", "SL:CLOSE", "ROOT", "UNUSED")
    assert figure.layout.yaxis.ticktext == ("to", "to", "IN:A", "SL:CLOSE")
    assert list(map(list, figure.data[0].z)) == [[1, 0, 0, 0], [0.6, 0.39, 0, 0], [0, 0, 1, 0], [0.01, 0, 0, 0.99]]
    assert [round(x) for x in figure.data[-1].x[::6]] == [0, 0, 2, 3]
    assert tuple(map(tuple, edge_figure(EDGES, words=2, everything=True).data[0].z)) == EDGES.values


def test_attention_keeps_repeated_words_apart_and_markup_as_text():
    words = ("the", "<b>x</b>", "the")
    plain, relevance = (Matrix(name, ("<type>",), words, (row,)) for name, row in [("p", (1, 0, 0)), ("r", (0, 1, 0))])
    figure = attention_figure(plain, relevance, (0, 0.5, 0))
    assert figure.layout.xaxis2.ticktext == ("the", "&lt;b&gt;x&lt;/b&gt;", "the")
    assert {trace.name: tuple(trace.z[0]) for trace in figure.data} == {
        "p": (1, 0, 0),
        "r": (0, 1, 0),
        "prior": (0, 0.5, 0),
    }
    assert {(trace.zmin, trace.zmax) for trace in figure.data} == {(0, 1)}
    assert "<b>" not in str([trace.hovertext for trace in figure.data])


def test_curves_have_a_line_for_each_stage():
    curve = [{"stage": stage, "seconds": at, "loss": 9 - at, "dev_exact_match": None} for at, stage in enumerate("aab")]
    assert [trace.y for trace in loss_curve(curve).data] == [(9, 8), (7,)]
    assert not dev_curve(curve).data


def test_a_long_utterance_runs_down_the_page():
    words = tuple(f"w{index}" for index in range(30))
    matrix = Matrix("m", ("first", "second"), words, ((1, *[0] * 29), (*[0] * 29, 1)))
    figure = attention_figure(matrix, matrix, [0] * 30)
    assert (figure.layout.yaxis.ticktext, figure.layout.xaxis.ticktext) == (words, ("domain prior", "first", "second"))
    assert (tuple(figure.data[0].z[29]), figure.data[0].hovertext[29][1]) == ((0, 1), "second → w29")
