import { ChevronDown, ImagePlus, RotateCcw, Upload, X } from "lucide-react";
import { memo, type ReactNode } from "react";
import { TEMPLATES } from "../../../engine/editing/library";
import { usagesOf } from "../../../engine/editing/usages";
import { capitalise } from "../../../engine/logic/describe";
import { lookup, rows } from "../../../engine/model/ids";
import { inherited } from "../../../engine/model/kinds";
import { FEATURES, type Features, type Look } from "../../../engine/model/look";
import type { Asset } from "../../../engine/model/project";
import { addRow, type Ref, rowAt, withRows } from "../../../engine/model/tables";
import { BODY_PLANS } from "../../../scenery/figures/body-plans";
import { fullLook } from "../../../scenery/looks";
import { PROPS } from "../../../scenery/props";
import { isTooHeavy, setFields } from "../../commands/row-edits";
import { currentProject } from "../../document/derived";
import { useDocument } from "../../document/document";
import { revise } from "../../document/edits";
import { Gesture } from "../../document/gesture";
import { Chooser, type Option } from "../../forms/chooser";
import { ColorField, IconButton, Line, NumberField, Section, Select } from "../../forms/fields";
import { IconPicker } from "../../forms/icon-picker";
import { readAsset } from "../../storage/files";
import { askForFiles } from "../../storage/pickers";
import { useReport } from "../../storage/versions";
import { Likeness } from "../../ui/portrait";
import { Thumbnail } from "../library";
import { ClipsForm } from "./clips-form";

type Owner = Ref<"kinds" | "objects">;

/** An imported file is kept only for as long as something has it for its look. */
function setLook(owner: Owner, fields: Look | undefined): void {
  const before = rowAt(currentProject(), owner)?.look;
  const said = Object.entries(fields ? { ...before, ...fields } : {}).filter(([, value]) => value !== undefined);
  new Gesture().run(() => {
    setFields(owner, { look: said.length > 0 ? Object.fromEntries(said) : undefined });
    const dropped = [before?.model, before?.portrait].flatMap((id): Ref[] =>
      id === undefined || said.some(([, value]) => value === id) ? [] : [{ table: "assets", id }],
    );
    revise("Edit look", (project) =>
      withRows(
        project,
        dropped.filter((ref) => usagesOf(project, [ref]).length === 0),
      ),
    );
  });
}

/** `earlier` are the files of a model that is being imported again, with pictures that it lacked. */
function importFor(owner: Owner, type: Asset["type"], earlier: File[] = []): void {
  const { key } = useDocument.getState();
  const models = earlier.length > 0 ? "" : ".glb,.gltf,.bin,";
  askForFiles(
    type === "model" ? `${models}.ktx2,image/*` : "image/*",
    async (chosen) => {
      const given = [...chosen, ...earlier];
      const reading = await readAsset(type, given);
      if (!reading || useDocument.getState().key !== key || !rowAt(currentProject(), owner)) return;
      const { asset, notes, missing } = reading;
      const { project, id } = addRow(currentProject(), "assets", asset.label, asset);
      if (isTooHeavy(project)) return;
      new Gesture().run(() => [
        revise(`Import ${type}`, () => project),
        setLook(owner, type === "model" ? { model: id } : { portrait: id }),
      ]);
      const remedy = {
        label: missing.length > 1 ? "Choose the pictures…" : "Choose the picture…",
        run: () => importFor(owner, type, given),
      };
      if (notes.length > 0) useReport.setState({ notes, remedy: missing.length > 0 ? remedy : undefined }, true);
    },
    type === "model",
  );
}

const shapeName = (shape: string): string => capitalise(shape.replaceAll("-", " "));

const FEATURE_NAMES: Partial<Record<string, string>> = {
  short: "Short hair",
  long: "Long hair",
  curly: "Curly hair",
  none: "No hat",
  brimmed: "Brimmed hat",
  pointed: "Pointed hat",
  chef: "Chef's hat",
  plain: "Plain face",
};

export const LookForm = memo(function LookForm(owner: Owner): ReactNode {
  const kinds = useDocument(({ project }) => project.kinds);
  const assets = useDocument(({ project }) => project.assets);
  const own = useDocument(({ project }) => rowAt(project, owner)?.look);
  const kind = useDocument(({ project }) =>
    owner.table === "objects" ? lookup(project.objects, owner.id)?.kind : owner.id,
  );
  const look = fullLook(kinds, owner.id, { kind, look: own });
  const set = (fields: Look): void => setLook(owner, fields);
  const isFigure = look.shape === "person" && look.model === undefined;

  const feature = (name: keyof Features, label: string): ReactNode => (
    <Select<string>
      label={label}
      value={look[name]}
      options={FEATURES[name].map((each) => [each, FEATURE_NAMES[each] ?? capitalise(each)] as const)}
      onChange={(value) => set({ [name]: value })}
    />
  );
  const shapes = (): Option[] => [
    {
      label: "Import a glTF model…",
      group: "Imported",
      icon: () => <Upload size={16} aria-hidden />,
      choose: () => importFor(owner, "model"),
    },
    ...rows(assets)
      .filter(([, { type }]) => type === "model")
      .map(([model, { label }]) => ({ label, group: "Imported", choose: () => set({ model }) })),
    ...[...Object.keys(BODY_PLANS), ...Object.keys(PROPS).sort()].map((shape) => {
      const usual = TEMPLATES.find((template) => template.look.shape === shape)?.look;
      return {
        label: shapeName(shape),
        group: "Built in",
        icon: () => <Thumbnail look={fullLook({}, shape, { look: { shape, ...usual } })} size={28} />,
        choose: () => set({ ...usual, shape, model: undefined }),
      };
    }),
  ];
  const name = lookup(assets, look.model ?? "")?.label ?? shapeName(look.shape);
  return (
    <Section
      title="Look"
      aside={
        own && (
          <IconButton label="Go back to the inherited look" onClick={() => setLook(owner, undefined)}>
            <RotateCcw size={13} aria-hidden />
          </IconButton>
        )
      }
    >
      <div className="row look-head">
        <Thumbnail look={look} size={62} />
        <div className="section grow">
          <Chooser label={`Model: ${name}`} className="field picker" options={shapes}>
            <span className="grow clip">{name}</span>
            <ChevronDown size={14} aria-hidden />
          </Chooser>
          <div className="row">
            <NumberField
              label="Scale"
              unit="×"
              value={look.scale}
              least={0.01}
              most={100}
              step={0.1}
              onChange={(scale) => set({ scale })}
            />
            {look.model === undefined && (
              <ColorField label={isFigure ? "Top" : "Colour"} value={look.color} onChange={(color) => set({ color })} />
            )}
            {isFigure && <ColorField label="Legs" value={look.accent} onChange={(accent) => set({ accent })} />}
          </div>
        </div>
      </div>
      {isFigure && (
        <>
          <Line label="Body">
            {feature("build", "Build")}
            {feature("outfit", "Clothes")}
          </Line>
          <Line label="Head">
            <ColorField label="Skin" value={look.skin} onChange={(skin) => set({ skin })} />
            <ColorField label="Hair" value={look.hair} onChange={(hair) => set({ hair })} />
            {feature("hairstyle", "Hairstyle")}
          </Line>
          <Line label="Wears">
            {feature("hat", "Hat")}
            {feature("face", "Face")}
          </Line>
        </>
      )}
      {inherited(kinds, kind, "character") && <ClipsForm look={look} onChange={(clips) => set({ clips })} />}
      <Line label="Portrait">
        {isFigure || look.portrait !== undefined ? (
          <Likeness look={look} isRound={inherited(kinds, kind, "character") ?? false} size={28} />
        ) : (
          <IconPicker value={look.icon} onChange={(icon) => set({ icon })} />
        )}
        <button className="button outlined" onClick={() => importFor(owner, "picture")}>
          <ImagePlus size={15} aria-hidden /> Picture…
        </button>
        {own?.portrait !== undefined && (
          <IconButton label="Remove the picture" onClick={() => set({ portrait: undefined })}>
            <X size={14} aria-hidden />
          </IconButton>
        )}
      </Line>
    </Section>
  );
});
