package mixer

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/jfreymuth/pulse/proto"
)

const (
	lowering = 0.55 // PulseAudio's levels are cubic, so this is 16 dB
	full     = float64(proto.VolumeNorm)
)

func defaultSink(server *proto.Client) (proto.GetSinkInfoReply, error) {
	var sink proto.GetSinkInfoReply
	if err := server.Request(&proto.GetSinkInfo{SinkIndex: proto.Undefined, SinkName: "@DEFAULT_SINK@"}, &sink); err != nil {
		return proto.GetSinkInfoReply{}, err
	}
	return sink, nil
}

// Speaker reads the default speaker's volume.
func Speaker(ctx context.Context) (Loudness, error) {
	var l Loudness
	err := withServer(ctx, func(server *proto.Client) error {
		sink, err := defaultSink(server)
		for _, volume := range sink.ChannelVolumes {
			l.Percent = max(l.Percent, int(math.Round(float64(volume)*100/full)))
		}
		l.Muted = sink.Mute
		return err
	})
	return l, err
}

// SetSpeaker sets every channel of the default speaker.
func SetSpeaker(ctx context.Context, l Loudness) error {
	return withServer(ctx, func(server *proto.Client) error {
		sink, err := defaultSink(server)
		if err != nil {
			return err
		}
		levels := slices.Repeat([]float64{float64(l.Percent) / 100}, len(sink.ChannelVolumes))
		err = server.Request(&proto.SetSinkVolume{SinkIndex: sink.SinkIndex, ChannelVolumes: volumes(levels)}, nil)
		if err != nil {
			return err
		}
		return server.Request(&proto.SetSinkMute{SinkIndex: sink.SinkIndex, Mute: l.Muted}, nil)
	})
}

func volumes(levels []float64) (all proto.ChannelVolumes) {
	for _, level := range levels {
		all = append(all, uint32(math.Round(level*full)))
	}
	return all
}

func property(properties proto.PropList, name string) string {
	return strings.TrimSuffix(string(properties[name]), "\x00")
}

// isOthers reports whether a stream is a program's, and not that of the process own.
func isOthers(properties proto.PropList, own int) bool {
	pid := property(properties, "application.process.id")
	return pid != "" && pid != strconv.Itoa(own)
}

func matching(server *proto.Client, wanted func(*proto.GetSinkInputInfoReply) bool) (all []stream, err error) {
	var inputs proto.GetSinkInputInfoListReply
	if err := server.Request(&proto.GetSinkInputInfoList{}, &inputs); err != nil {
		return nil, err
	}
	for _, input := range inputs {
		if !wanted(input) {
			continue
		}
		s := stream{ID: strconv.Itoa(int(input.SinkInputIndex)), Program: property(input.Properties, "application.name")}
		for _, volume := range input.ChannelVolumes {
			s.Levels = append(s.Levels, float64(volume)/full)
		}
		all = append(all, s)
	}
	return all, nil
}

func streams(ctx context.Context) (all []stream, err error) {
	err = withServer(ctx, func(server *proto.Client) error {
		all, err = matching(server, func(*proto.GetSinkInputInfoReply) bool { return true })
		return err
	})
	return all, err
}

// playing lists what other programs play on the default speaker.
func playing(ctx context.Context, own int) (all []stream, err error) {
	err = withServer(ctx, func(server *proto.Client) error {
		sink, err := defaultSink(server)
		if errors.Is(err, proto.ErrNoSuchEntity) { // with no speaker, nothing plays
			return nil
		}
		if err != nil {
			return err
		}
		all, err = matching(server, func(input *proto.GetSinkInputInfoReply) bool {
			return input.SinkIndex == sink.SinkIndex && !input.Corked && isOthers(input.Properties, own)
		})
		return err
	})
	return all, err
}

func setLevels(id string, levels []float64) error {
	index, err := strconv.ParseUint(id, 10, 32)
	if err != nil {
		return err
	}
	return withServer(context.Background(), func(server *proto.Client) error {
		return server.Request(&proto.SetSinkInputVolume{SinkInputIndex: uint32(index), ChannelVolumes: volumes(levels)}, nil)
	})
}

// recording passes over level meters, and over programs that record what a speaker plays.
func recording(ctx context.Context, own int) (found bool) {
	_ = withServer(ctx, func(server *proto.Client) error { // with no sound server, there is no call
		var outputs proto.GetSourceOutputInfoListReply
		if err := server.Request(&proto.GetSourceOutputInfoList{}, &outputs); err != nil {
			return err
		}
		found = slices.ContainsFunc(outputs, func(output *proto.GetSourceOutputInfoReply) bool {
			listens := !output.Corked && output.ResampleMethod != "peaks"
			return listens && isOthers(output.Properties, own) && isMicrophone(server, output.SourceIndex)
		})
		return nil
	})
	return found
}

// isMicrophone counts a speaker's monitor only where it is the default source.
func isMicrophone(server *proto.Client, index uint32) bool {
	var source proto.GetSourceInfoReply
	if server.Request(&proto.GetSourceInfo{SourceIndex: index}, &source) != nil {
		return false
	}
	if !strings.HasSuffix(source.SourceName, ".monitor") {
		return true
	}
	var info proto.GetServerInfoReply
	return server.Request(&proto.GetServerInfo{}, &info) == nil && info.DefaultSourceName == source.SourceName
}
