// Command train makes the weights of the reflex, and measures the whole reflex on rows that it has set aside.
//
// Its rows are not part of this repository. They are from SLURP (Bastianelli, Vanzo, Swietojanski and Rieser, 2020; CC BY 4.0),
// CLINC150 (Larson et al., 2019; CC BY 3.0), HWU64 (Liu, Eshghi, Swietojanski and Rieser, 2019; CC BY 4.0) and Hinglish-TOP
// (Agarwal et al., 2022, from TOPv2 by Chen et al., 2020; Apache-2.0), whose makers and crowd workers wrote and labelled them.
// written.txt adds model-written sentences.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"sync"
	"time"

	"jarvis/brain/internal/embed"
	"jarvis/brain/reflex"
	"jarvis/brain/reflex/classify"
	"jarvis/installer/models"
)

type options struct {
	data, library, out, vectors string
	tune                        bool
}

func main() {
	var o options
	flag.StringVar(&o.library, "onnx", "", "the path of onnxruntime's library")
	flag.StringVar(&o.out, "out", "brain/reflex/classify/weights.gob.gz", "where the weights go")
	flag.StringVar(&o.vectors, "vectors", "", "a file that keeps MiniLM's vectors between runs")
	flag.BoolVar(&o.tune, "v", false, "list the tuning rows that were missed or taken wrongly, and leave the test rows and the weights alone")
	flag.Parse()
	o.data = flag.Arg(0)
	if err := train(o); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func train(o options) error {
	if o.data == "" || o.library == "" {
		return errors.New("usage: train -onnx LIBRARY [-out FILE] [-vectors FILE] [-v] FOLDER, which holds requests/ and commands/")
	}
	t, err := newTrainer(o)
	if err != nil {
		return err
	}
	tuning := t.crossValidate()
	threshold := chooseThreshold(tuning)
	fmt.Printf("threshold: %.3f\n\nThe tuning rows:\n", threshold)
	summarise(os.Stdout, tuning, threshold)
	if o.tune {
		listFaults(os.Stdout, tuning, threshold)
		return errors.Join(t.vectors.failure, t.vectors.save())
	}
	var model *classify.Model
	var fitting sync.WaitGroup
	fitting.Go(func() { model = t.fit() })
	tested := t.fit(testFold)
	fmt.Println("\nThe test rows:")
	summarise(os.Stdout, t.try(tested, testFold), threshold)
	fmt.Println("\nThe test rows as a recogniser writes them:")
	summarise(os.Stdout, t.tryAsHeard(tested, testFold), threshold)

	fitting.Wait()
	model.Threshold = threshold
	var file bytes.Buffer
	if err := errors.Join(t.vectors.failure, t.vectors.save(), model.Write(&file)); err != nil {
		return err
	}
	return os.WriteFile(o.out, file.Bytes(), 0o644)
}

func newTrainer(o options) (*trainer, error) {
	cache, err := models.Open()
	if err != nil {
		return nil, err
	}
	path, err := cache.Need(context.Background(), models.MiniLM, models.Meaning)
	if err != nil {
		return nil, err
	}
	minilm, err := embed.Load(o.library, path)
	if err != nil {
		return nil, err
	}
	commands, err := reflex.New("Jarvis")
	if err != nil {
		return nil, err
	}
	commands.Now = func() time.Time { return time.Date(2027, time.March, 10, 9, 20, 0, 0, time.UTC) } // so that each run is the same
	rows, err := readRows(o.data)
	if err != nil {
		return nil, err
	}
	return &trainer{commands: commands, vectors: openVectors(minilm, o.vectors), rows: append(rows, writtenRows(commands)...)}, nil
}
