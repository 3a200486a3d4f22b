package models

import (
	"path"
	"strings"

	"jarvis/installer/convert"
)

// Names that code refers to.
const (
	Silero        = "silero-vad"
	MiniLM        = "minilm"
	LightLanguage = "smollm2-1.7b"
	Kokoro        = "kokoro"
	Spotter       = "whisper-tiny" // listens for the name
	Parakeet      = "parakeet-v3"
	LightSpeech   = "whisper-base" // serves where Parakeet does not, and gives it a second opinion
)

// DefaultLanguage names the language model that suits a machine with this many bytes of memory.
func DefaultLanguage(memory uint64) string {
	if memory < 12e9 {
		return "gemma-4-e2b"
	}
	return "gemma-4-e4b"
}

// catalogue lists each kind from the most capable model down.
var catalogue = []Model{
	ready(Model{
		Name: Parakeet, Kind: Speech, Licence: "CC BY 4.0 (NVIDIA)", Note: "quick and accurate; 25 European languages", Parakeet: true,
		Source: "ggml-org/parakeet-GGUF", revision: "35156454d1a39de06863303dd209fd2bed6ee079", alternative: LightSpeech,
		original: &Model{
			Source: "nvidia/parakeet-tdt-0.6b-v3", revision: "541d1f99c6b0c3cd0b11a95167540bb8edefd82b", quant: convert.Q4,
			downloads: []download{
				hubFile("config.json", 1153, "e747b85e1bdfd300c8b8ac63bac8dd5221f8fe9bc275b48d06c735fcd6971b6e"),
				hubFile("tokenizer.json", 1159960, "bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91"),
				hubFile("model.safetensors", 2508311120, "3a2026366188c8c68598edbbff92f8d11590a08e0ae2e6775544e7b07d6a5e11"),
			},
		},
	}, hubFile("ggml-parakeet-tdt-0.6b-v3-q4_0.bin", 355615679, "aa7fe2f5fb47d863ca23e8b1d490632d63a2599f515268b6d6bd656158dad45e")),
	ready(Model{
		Name: "whisper-large-v3-turbo", Kind: Speech, Licence: "MIT", Note: "the most accurate whisper; needs a fast machine",
		Source: "ggerganov/whisper.cpp", revision: "5359861c739e955e79d9a303bcbc70fb988958b1", alternative: "whisper-small",
	}, hubFile("ggml-large-v3-turbo-q8_0.bin", 874188075, "317eb69c11673c9de1e1f0d459b253999804ec71ac4c23c17ecf5fbe24e259a1")),
	whisper("small", "more accurate, about four times slower", "973afd24965f72e36ca33b3055d56a652f456b4d",
		hubFile("model.safetensors", 966995080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
		hubFile("config.json", 1967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4")),
	whisper("base", "for small machines; checks the name and doubtful words", "e37978b90ca9030d5170a5c07aadb050351a65bb",
		hubFile("model.safetensors", 290403936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
		hubFile("config.json", 1983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1")),
	whisper("tiny", "spots the name; mishears many commands", "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
		hubFile("model.safetensors", 151061672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"),
		hubFile("config.json", 1983, "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98")),
	oriserve("Apex", "Hinglish; as large as turbo", 1620e6),
	oriserve("Prime", "Hinglish; as large as large-v3, and the slowest", 6170e6),
	oriserve("Swift", "Hinglish; as quick as base", 290e6),

	kokoro("alpha", "Indian woman, for Hinglish", "hf_alpha", "040be6a4425411cc01fda5fd06693c76bfa78572632852bc8cda9c99232ffb56"),
	kokoro("heart", "American woman; the most natural", "af_heart", ""),
	kokoro("george", "British man", "bm_george", ""),
	piper("cori", "British woman; about five times slower", "LibriVox recordings; see the voice's model card",
		hubFile("en/en_GB/cori/high/en_GB-cori-high.onnx", 114219352, "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"),
		4963, "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"),
	piper("ljspeech", "American woman", "public domain",
		hubFile("en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx", 63531379,
			"6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
		4972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
	piper("john", "American man", "see the voice's model card",
		hubFile("en/en_US/john/medium/en_US-john-medium.onnx", 63531379, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
		4965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),

	ready(Model{
		Name: "gemma-4-e4b", Kind: Language, Licence: "Apache-2.0", Note: "for 12 GB of memory or more",
		Source: "ggml-org/gemma-4-E4B-it-GGUF", revision: "b8093469224f83f5c38f691eb906c380e9e63114", alternative: LightLanguage,
	}, hubFile("gemma-4-E4B-it-Q4_0.gguf", 4590807392, "a555b900214b477d8880e7832e0b8925e139b0159640036b09fe472b6f2097f2"),
		hubFile("mmproj-gemma-4-E4B-it-Q8_0.gguf", 559874816, "197f49a93027f9843772bd24a6a9e0be2a32a788de5a3def330e9c585d86edd1")),
	ready(Model{
		Name: "qwen3.5-4b", Kind: Language, Licence: "Apache-2.0", Note: "another model of Gemma's class",
		Source: "unsloth/Qwen3.5-4B-GGUF", revision: "e87f176479d0855a907a41277aca2f8ee7a09523", alternative: LightLanguage,
	}, hubFile("Qwen3.5-4B-Q4_K_M.gguf", 2740937888, "00fe7986ff5f6b463e62455821146049db6f9313603938a70800d1fb69ef11a4"),
		hubFile("mmproj-F16.gguf", 672423616, "cd88edcf8d031894960bb0c9c5b9b7e1fea6ebee02b9f7ce925a00d12891f864")),
	ready(Model{
		Name: "gemma-4-e2b", Kind: Language, Licence: "Apache-2.0", Note: "for less than 12 GB of memory",
		Source: "ggml-org/gemma-4-E2B-it-GGUF", revision: "b4243c156154b6dca9324415f8c7ccc098b4aed1", alternative: LightLanguage,
	}, hubFile("gemma-4-E2B-it-Q4_0.gguf", 2841481184, "8e30dff3ac4c8434c49a7036fa15564bdbb6044e42bf04550bf1a096ad7e6a52"),
		hubFile("mmproj-gemma-4-E2B-it-Q8_0.gguf", 557368064, "9406f99c16d68cda4f1f0552192dcc99021ea1fc6d2fd50b1dc3ccf30d04b292")),
	smolLM(LightLanguage, "1.7B", "the light choice; 1 GB once converted", "31b70e2e869a7173562077fd711b654946d38674", convert.Q4,
		hubFile("model.safetensors", 3422777952, "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8"),
		hubFile("config.json", 908, "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea")),
	smolLM("smollm2-135m", "135M", "for tests; too small to be useful", "12fd25f77366fa6b3b4b768ec3050bf629380bac", convert.Q8,
		hubFile("model.safetensors", 269060552, "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"),
		hubFile("config.json", 861, "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a")),

	ready(Model{
		Name: Kokoro, Kind: Engine, Licence: "Apache-2.0", Note: "comes with any Kokoro voice; five times slower than Piper",
		Source: kokoroSource, revision: kokoroRevision,
	}, hubFile("onnx/model.onnx", 325532232, "8fbea51ea711f2af382e88c833d9e288c6dc82ce5e98421ea61c058ce21a34cb"),
		hubFile("tokenizer.json", 3497, "77a02c8e164413299b4b4c403b14f8e0e1c1b727db4d46a09d6327b861060a34")),
	ready(Model{
		Name: Silero, Kind: Activity, Licence: "MIT", Note: "tells speech from silence",
		Source: "onnx-community/silero-vad", revision: "e71cae966052b992a7eca6b17738916ce0eca4ec",
	}, hubFile("onnx/model.onnx", 2<<20, "a4a068cd6cf1ea8355b84327595838ca748ec29a25bc91fc82e6c299ccdc5808")),
	ready(Model{
		Name: MiniLM, Kind: Meaning, Licence: "Apache-2.0", Note: "finds the likely tools and remembered facts",
		Source: "Xenova/all-MiniLM-L6-v2", revision: "751bff37182d3f1213fa05d7196b954e230abad9",
	}, hubFile("onnx/model_quantized.onnx", 22972370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"),
		hubFile("vocab.txt", 231508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3")),
}

func hubFile(path string, size int64, sha256 string) download {
	return download{path: path, size: size, sha256: sha256}
}

// ready is a model that the engine loads just as it is downloaded.
func ready(m Model, downloads ...download) Model {
	m.File, m.downloads = path.Base(downloads[0].path), downloads
	return m
}

func whisper(size, note, revision string, weights, config download) Model {
	return Model{
		Name: "whisper-" + size, Kind: Speech, Licence: "Apache-2.0", Note: note, Source: "openai/whisper-" + size,
		File: convertedFile[Speech], revision: revision, quant: convert.Q8,
		downloads: []download{
			config,
			hubFile("vocab.json", 835550, "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9"),
			weights,
		},
	}
}

// oriserve's files are checked against the hub's own hashes, and their sizes are rough.
func oriserve(name, note string, size int64) Model {
	m := Model{
		Name: "hinglish-" + strings.ToLower(name), Kind: Speech, Licence: "Apache-2.0", Note: note, Hinglish: true,
		Source: "Oriserve/Whisper-Hindi2Hinglish-" + name, File: convertedFile[Speech], revision: "main", quant: convert.Q8,
		alternative: "whisper-small",
	}
	m.downloads = []download{hubFile("config.json", 2000, ""), hubFile("vocab.json", 1e6, ""), hubFile("model.safetensors", size, "")}
	return m
}

const (
	kokoroSource, kokoroRevision = "onnx-community/Kokoro-82M-v1.0-ONNX", "1939ad2a8e416c0acfeecc08a694d14ef25f2231"
	kokoroVoiceSize              = 522240
)

func kokoro(name, note, file, hash string) Model {
	return ready(Model{
		Name: "kokoro-" + name, Kind: Voice, Licence: "Apache-2.0", Note: note, Needs: Kokoro, Hinglish: file[0] == 'h',
		Source: kokoroSource, revision: kokoroRevision,
	}, hubFile("voices/"+file+".bin", kokoroVoiceSize, hash))
}

func piper(name, note, licence string, voice download, configSize int64, configHash string) Model {
	return ready(Model{
		Name: "piper-" + name, Kind: Voice, Licence: licence, Note: note,
		Source: "rhasspy/piper-voices", revision: "c10ece1aade47bb51c153c893d14e5bf8e5b7117",
	}, voice, hubFile(voice.path+".json", configSize, configHash))
}

func smolLM(name, size, note, revision string, quant convert.Quant, weights, config download) Model {
	return Model{
		Name: name, Kind: Language, Small: true, Licence: "Apache-2.0", Note: note, Source: "HuggingFaceTB/SmolLM2-" + size + "-Instruct",
		File: convertedFile[Language], revision: revision, quant: quant,
		downloads: []download{
			config,
			hubFile("tokenizer.json", 2104556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
			hubFile("tokenizer_config.json", 3764, "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"),
			weights,
		},
	}
}

var convertedFile = map[Kind]string{Speech: "model.bin", Language: "model.gguf"}
