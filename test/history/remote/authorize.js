export function authorize(request) {
  return { id: /account=(\w+)/.exec(request.headers.get('cookie'))?.[1] };
}
