// Command train makes the weights of the reflex's classifier, and measures the whole reflex in five folds.
//
// Its rows are not part of this repository. They are from CLINC150 (Larson et al., 2019; CC BY 3.0), HWU64 (Liu, Eshghi,
// Swietojanski and Rieser, 2019; CC BY 4.0) and Hinglish-TOP (Agarwal et al., 2022, from TOPv2 by Chen et al., 2020;
// Apache-2.0), whose makers and crowd workers wrote and labelled them. written.txt adds model-written sentences.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"jarvis/brain/internal/embed"
	"jarvis/brain/reflex"
	"jarvis/installer/models"
)

func main() {
	library := flag.String("onnx", "", "the path of onnxruntime's library")
	out := flag.String("out", "brain/reflex/classify/weights.gob.gz", "where the weights go")
	verbose := flag.Bool("v", false, "list the rows that were missed or taken wrongly")
	flag.Parse()
	if err := train(flag.Arg(0), *library, *out, *verbose); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func train(data, library, out string, verbose bool) error {
	if data == "" || library == "" {
		return errors.New("usage: train -onnx LIBRARY [-out FILE] [-v] ROWS.jsonl")
	}
	cache, err := models.Open()
	if err != nil {
		return err
	}
	path, err := cache.Need(context.Background(), models.MiniLM, models.Meaning)
	if err != nil {
		return err
	}
	minilm, err := embed.Load(library, path)
	if err != nil {
		return err
	}
	commands, err := reflex.New("Jarvis")
	if err != nil {
		return err
	}
	rows, err := readRows(data)
	if err != nil {
		return err
	}
	t := &trainer{commands: commands, minilm: minilm, rows: rows, written: writtenRows(commands)}
	model := t.crossValidate(os.Stdout, verbose)
	var file bytes.Buffer
	if err := errors.Join(t.failure, model.Write(&file)); err != nil {
		return err
	}
	return os.WriteFile(out, file.Bytes(), 0o644)
}
