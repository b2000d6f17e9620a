from itertools import accumulate, pairwise

from hypothesis import given
from hypothesis import strategies as st
from wsproto.frame_protocol import FrameProtocol

from wideturn.web.frames import FrameCount, framed

texts = st.one_of(st.text(max_size=300), st.integers(65_530, 65_540).map("x".__mul__))


@given(texts)
def test_a_client_reads_what_is_framed(text):
    client = FrameProtocol(client=True, extensions=[])
    if frame := framed(text.encode()):
        client.receive_bytes(frame)
        assert [one.payload for one in client.received_frames()] == [text]
    assert bool(frame) == (len(text.encode()) < 2**16)


@given(st.lists(texts | st.binary(max_size=200), min_size=1, max_size=5), st.data())
def test_a_message_is_given_only_if_one_read_is_all_of_it(messages, data):
    frames = [bytes(FrameProtocol(client=True, extensions=[]).send_data(one)) for one in messages]
    stream, ends = b"".join(frames), [0, *accumulate(map(len, frames))]
    places = st.sampled_from(ends) | st.integers(0, len(stream))
    cuts = sorted({0, len(stream), *data.draw(st.lists(places, max_size=6))})
    whole = dict(zip(pairwise(ends), messages, strict=True))
    in_a_header = any(0 < cut - end < 10 for cut in cuts for end in ends)
    count = FrameCount()
    for read in pairwise(cuts):
        text = whole[read].encode() if isinstance(whole.get(read), str) else None
        assert count.lone_text(stream[slice(*read)]) in ((text, None) if in_a_header else (text,))


def test_no_part_of_a_message_in_fragments_is_given_nor_one_without_a_mask():
    client, count = FrameProtocol(client=True, extensions=[]), FrameCount()
    reads = client.send_data("42[", fin=False), FrameProtocol(True, []).send_data("42[]")
    assert [count.lone_text(bytes(one)) for one in reads] == [None, None]
    assert FrameCount().lone_text(framed(b"42[]")) is None
