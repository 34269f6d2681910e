// yup sorts a schema's fields with toposort, so that each is cast after those it depends on.
import { number, object, ref } from "yup";

function captureResult(call) {
  try {
    return call();
  } catch (error) {
    return error.errors ?? error.message;
  }
}

export function validate() {
  const casts = [];
  const createField = (name) => number().transform((value) => (casts.push(name), value));
  const order = object({
    total: createField("total").when(["price", "tax"], ([price, tax], total) =>
      total.min(price + tax),
    ),
    tax: createField("tax").max(ref("price")),
    note: createField("note"),
    price: createField("price").required(),
    paid: ref("total"),
  });
  const createDependentField = (other) => number().when(other, (_, schema) => schema.positive());
  return {
    valid: captureResult(() =>
      order.validateSync({ total: "12", tax: "2", note: "0", price: "10" }),
    ),
    invalid: captureResult(() =>
      order.validateSync({ total: 1, tax: 20, price: 10 }, { abortEarly: false }),
    ),
    cyclic: captureResult(() =>
      object({
        a: createDependentField("b"),
        b: createDependentField("c"),
        c: createDependentField("a"),
      }),
    ),
    casts,
  };
}
